// Small types that store and conform to what some widely used libraries' types do.

/// An array beside a hash table, which here stays empty.
struct UniqueList<Element: Hashable>: RandomAccessCollection, CustomReflectable {
  private var table: ManagedBuffer<Int, UInt64>?
  var members: ContiguousArray<Element>

  init(_ members: some Sequence<Element>) {
    self.members = ContiguousArray(members)
  }

  var startIndex: Int { 0 }
  var endIndex: Int { members.count }
  subscript(index: Int) -> Element { members[index] }
  var customMirror: Mirror { Mirror(self, unlabeledChildren: members, displayStyle: .set) }
}

struct KeyedList<Key: Hashable, Value>: Sequence, CustomReflectable {
  var keys: UniqueList<Key>
  var values: ContiguousArray<Value>

  init(_ pairs: [(Key, Value)]) {
    keys = UniqueList(pairs.map(\.0))
    values = ContiguousArray(pairs.map(\.1))
  }

  func makeIterator() -> some IteratorProtocol<(key: Key, value: Value)> {
    zip(keys, values).map { (key: $0, value: $1) }.makeIterator()
  }

  var customMirror: Mirror {
    Mirror(self, unlabeledChildren: Array(self), displayStyle: .dictionary)
  }
}

/// Its elements' ids come from a key path.
struct RowsByID<ID: Hashable, Element>: RandomAccessCollection, CustomReflectable {
  let id: KeyPath<Element, ID>
  private var _rows: KeyedList<ID, Element>

  init(_ elements: [Element], id: KeyPath<Element, ID>) {
    self.id = id
    _rows = KeyedList(elements.map { ($0[keyPath: id], $0) })
  }

  var startIndex: Int { 0 }
  var endIndex: Int { _rows.values.count }
  subscript(index: Int) -> Element { _rows.values[index] }
  var customMirror: Mirror { Mirror(self, unlabeledChildren: self, displayStyle: .collection) }
}

/// A stack whose screens have ids that only it knows, and which caches what it makes them with.
struct ScreenStack<Element>: RandomAccessCollection {
  private var _screens: KeyedList<Int, Element> = KeyedList([])
  private var _lastID: Int = 0

  var startIndex: Int { 0 }
  var endIndex: Int { _screens.values.count }

  subscript(index: Int) -> Element {
    get { _screens.values[index] }
    set { _screens.values[index] = newValue }
  }

  mutating func push(_ screen: Element) {
    _lastID += 1
    _screens.keys.members.append(_lastID)
    _screens.values.append(screen)
  }

  mutating func pop() {
    _screens.keys.members.removeLast()
    _screens.values.removeLast()
  }
}

/// Keeps an order, and shows it only through a mirror.
struct Playlist: CustomReflectable {
  var songs: [String]
  var customMirror: Mirror { Mirror(self, unlabeledChildren: songs, displayStyle: .set) }
}

struct Marked<Mark, RawValue>: RawRepresentable {
  var rawValue: RawValue
}

extension Marked: Equatable where RawValue: Equatable {}
extension Marked: Hashable where RawValue: Hashable {}

/// Reaches its value through closures, so that it may be a part of another's.
@propertyWrapper
struct Linked<Value>: CustomReflectable {
  private final class Link {
    var get: () -> Value
    var set: (Value) -> Void

    init(get: @escaping () -> Value, set: @escaping (Value) -> Void) {
      self.get = get
      self.set = set
    }
  }

  private let link: Link

  init(wrappedValue: Value) {
    var value = wrappedValue
    link = Link(get: { value }, set: { value = $0 })
  }

  init<Whole>(_ whole: Linked<Whole>, _ part: WritableKeyPath<Whole, Value>) {
    link = Link(
      get: { whole.wrappedValue[keyPath: part] }, set: { whole.wrappedValue[keyPath: part] = $0 })
  }

  var wrappedValue: Value {
    get { link.get() }
    nonmutating set { link.set(newValue) }
  }

  var customMirror: Mirror { Mirror(reflecting: wrappedValue as Any) }
}

// The public initializers through which the real ones are rebuilt.

extension UniqueList: ExpressibleByArrayLiteral, Equatable {
  init(arrayLiteral elements: Element...) {
    var seen: Set<Element> = []
    self.init(elements.filter { seen.insert($0).inserted })
  }

  static func == (lhs: UniqueList, rhs: UniqueList) -> Bool { lhs.members == rhs.members }
}

extension KeyedList: ExpressibleByDictionaryLiteral {
  init(dictionaryLiteral pairs: (Key, Value)...) {
    precondition(Set(pairs.map(\.0)).count == pairs.count, "duplicate key")
    self.init(pairs)
  }
}

extension KeyedList: Equatable where Value: Equatable {}

extension RowsByID: RangeReplaceableCollection where Element: Identifiable, ID == Element.ID {
  init() {
    self.init([], id: \.id)
  }

  mutating func replaceSubrange(_ range: Range<Int>, with new: some Collection<Element>) {
    var rows = Array(self)
    rows.replaceSubrange(range, with: new)
    precondition(Set(rows.map(\.id)).count == rows.count, "duplicate id")
    self = RowsByID(rows, id: id)
  }
}

extension ScreenStack: RangeReplaceableCollection {
  mutating func replaceSubrange(_ range: Range<Int>, with new: some Collection<Element>) {
    for _ in range { pop() }
    for screen in new { push(screen) }
  }
}
