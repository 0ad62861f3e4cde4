import Foundation
import RefoldReflection
import Testing

#if canImport(Synchronization) && !canImport(Darwin)
  import Synchronization
#endif

/// Values of which a plain `Mirror` shows nothing, or only internals.
struct HiddenValueTests {
  struct Row {
    var name: String = ""
    var age: Int = 0
    var initial: String { String(name.prefix(1)) }
    var shout: String { name.uppercased() }
  }

  private func change<T>(_ old: T, _ new: T) throws -> String {
    String(try changes(from: old, to: new).joined(separator: "; ").trimmingPrefix("state: "))
  }

  @Test func keyPaths() throws {
    #expect(try change(\Row.name as AnyKeyPath, \Row.age) == #"\Row.name → \Row.age"#)
    let computed = try change(\Row.initial, \Row.shout)
    #expect(computed.contains(" → "))
    #expect(!computed.contains("0x"))
    #expect(try change(\[Int][0], \[Int][1]).hasSuffix("#2"))
  }

  @Test func objectIdentifiersAreNumbered() throws {
    #expect(
      try change(ObjectIdentifier(Int.self), ObjectIdentifier(Bool.self))
        == "ObjectIdentifier(#1) → ObjectIdentifier(#2)")
  }

  #if canImport(Synchronization) && !canImport(Darwin)
    @Test func locksAndAtomics() throws {
      final class Store {
        let balance: Mutex<Int> = Mutex(5)
        let isOpen: Atomic<Bool> = Atomic(false)
        let names: Mutex<[String]> = Mutex([])
      }
      let store = Store()
      let found = try changes(in: store) {
        store.balance.withLock { $0 = -100 }
        store.isOpen.store(true, ordering: .relaxed)
        store.names.withLock { $0.append("a") }
      }
      #expect(
        found == ["balance: <bits: 5> → <bits: -100>", "isOpen: <bits> → <bits moved by +1>"])
      #expect(try Captured(store).blindSpots == ["balance", "isOpen", "names"])
    }

    /// On Darwin a constant's address and the heap's can be this near, and are not 16 bytes apart.
    @Test(
      arguments: [(0x1_0000_4008, 0x1_3000_0010), (0x8000_0001_0000_4003, 0x8000_0001_9000_0006)]
        as [(UInt, UInt)])
    func anAddressBehindALockIsNotShown(old: UInt, new: UInt) throws {
      final class Store { let words: Mutex<(UInt, UInt)> = Mutex((0, 0)) }
      let store = Store()
      store.words.withLock { $0.1 = old }
      #expect(try changes(in: store) { store.words.withLock { $0.1 = new } } == [])
    }
  #endif

  @Test func foundationsBoxes() throws {
    #expect(try change(NSNumber(value: 1.5), NSNumber(value: 2)) == "1.5 → 2")
    #expect(try change(NSNumber(value: true), NSNumber(value: false)) == "true → false")
    #expect(
      try change(NSDecimalNumber(string: "1.1"), NSDecimalNumber(string: "1.2")) == "1.1 → 1.2")
    #expect(try change(NSData(data: Data([1])), NSData(data: Data([2]))) == "Data(01) → Data(02)")
    #expect(try change(NSURL(string: "a:b"), NSURL(string: "a:c")) == #""a:b" → "a:c""#)
    #expect(try change(NSUUID(), NSUUID()).contains(" → "))
    let text = NSMutableString(string: "a")
    #expect(try changes(in: [text, text]) { text.append("b") }.count == 2)
    let weights = [1, 2].map { NSAttributedString(string: "a", attributes: [.init("weight"): $0]) }
    #expect(try change(weights[0], weights[1]).contains("weight = 2"))
  }

  @Test func parsedJSONHasTheSameFormOnEveryPlatform() throws {
    let parsed = try JSONSerialization.jsonObject(with: Data("[1.5,true]".utf8)) as? [Any]
    #expect(
      try Captured(parsed).json
        == #"[{"$type":"Swift.Double","$value":1.5},{"$type":"Swift.Bool","$value":true}]"#)
    #expect(
      try Captured([Date.self, Decimal.self] as [Any.Type]).json
        == #"["Foundation.Date","Foundation.Decimal"]"#)
  }

  @Test func valuesAreWrittenAsPeopleWriteThem() throws {
    #expect(try change(Duration.seconds(1), .milliseconds(-90_500)) == "1 s → -90.5 s")
    #expect(try change(1..<2, 1..<3) == "1..<2 → 1..<3")
    #expect(try Captured((1...2, 3..., ..<4, ...5)).text == "(1...2, 3..., ..<4, ...5)")
    #expect(try change(IndexSet([1]), IndexSet([1, 5])) == "added 5")
    #expect(
      try change(Measurement(value: 1, unit: UnitLength.meters), .init(value: 1, unit: .feet))
        == "1.0 m → 1.0 ft")
    #expect(
      try change(CharacterSet(charactersIn: "abc"), .init(charactersIn: "a "))
        == #""a-c" → "U+0020 a""#)
    #expect(try Captured(CharacterSet.letters).json.contains(" U+10000-U+1000B "))
    #expect(
      try change(AnyHashable(0.1), AnyHashable(0.1 as Float))
        == "0.1 as Swift.Double → 0.1 as Swift.Float")
  }

  @Test func whatCannotBeSeenIsABlindSpot() throws {
    struct Secret: CustomReflectable {
      var code: Int = 0
      var customMirror: Mirror { Mirror(self, children: [:]) }
    }
    struct Form {
      var secret: Secret = Secret()
      var checks: [() -> Bool] = [{ true }]
      var unused: (() -> Void)?
      var bytes: UnsafeRawPointer? = UnsafeRawPointer(bitPattern: 8)
      var buffer: ManagedBuffer<Int, Int> = .create(minimumCapacity: 1) { _ in 0 }
      var lock: NSLock = NSLock()
      var order: KeyPathComparator<Row> = KeyPathComparator(\.age)
    }
    #expect(try Captured(Form()).blindSpots == ["secret", "checks[*]", "bytes", "buffer", "order"])
  }
}
