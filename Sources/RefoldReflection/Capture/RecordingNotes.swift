/// What a capture keeps track of when its result is to be recorded.
struct RecordingNotes {
  /// What lies around the part that is being visited.
  struct Surroundings {
    var context: BuildContext
    /// How deep its JSON may be nested.
    var nesting: Int = 0
    var isStructsOnlyVariable: Bool = false
  }

  private static let mostObstacles: Int = 50

  /// Whether objects that another thread may be changing are left unread.
  let guardsThreads: Bool
  /// Of the thread that began the walk, which may go on in another's stack.
  private let isOnMainThread: Bool = SystemThread.isMain
  /// The value itself, if it is an object. Its owner has handed it over.
  let rootObject: UnsafeRawPointer?
  var around: Surroundings
  /// Each once for its path, with whether a marker stands in its place.
  var obstacles: [(obstacle: Obstacle, isMarked: Bool)] = []
  /// How many of its parts are objects, or may hold one out of sight.
  var objectCount: Int = 0
  /// Whether a change to a copy of the value could reach the original.
  var sharesObject: Bool = false
  var sharedObjects: [UnsafeRawPointer: CapturedObject] = [:]
  var weakSpots: [(spot: Capture.Spot, owner: Any.Type)] = []

  private var notedPaths: Set<Int> = []
  /// By the numbers of the layouts that they stand for.
  private var markers: [Int: Layout] = [:]

  init(for root: Value) {
    let options = root.layout.options
    guardsThreads = options?.isInApp == true && options?.purpose == .recordingState
    rootObject = root.layout.recipe.isClass ? root.address.read(as: UnsafeRawPointer.self) : nil
    around = Surroundings(context: BuildContext(root: root.layout))
  }

  /// Why an object must not be read; `nil` if it may be.
  func causeToAvoid(_ object: Value) -> Obstacle.Cause? {
    let recipe = object.layout.recipe
    if recipe.isUnseen { return recipe.cause }
    if object.address.read(as: UnsafeRawPointer.self) == rootObject { return nil }
    return switch recipe.sharing {
    case .nobody: nil
    case .lockHolder: .lock
    case .mainThread: !guardsThreads || isOnMainThread ? nil : .offMainThread
    case .itsStruct: !guardsThreads || around.isStructsOnlyVariable ? nil : .mutableObject
    case .anybody: guardsThreads ? .mutableObject : nil
    }
  }

  mutating func note(
    _ cause: Obstacle.Cause, at place: Place?, mendedBy type: Any.Type, isMarked: Bool
  ) {

    // An error has a stand-in.
    guard !around.context.isInError, obstacles.count < Self.mostObstacles,
      notedPaths.insert((place?.generalizedHash ?? 0).mixed(with: isMarked ? 1 : 0)).inserted
    else { return }
    obstacles.append((Obstacle(cause, at: place?.generalizedText ?? "", mendedBy: type), isMarked))
  }

  mutating func marker(for layout: Layout) -> Layout {
    let marker =
      markers[layout.number] ?? LayoutBuilder.shared { $0.layout(unrecorded: layout.name) }
    markers[layout.number] = marker
    return marker
  }
}
