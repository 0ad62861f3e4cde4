/// The members of a JSON object. They keep the order in which they came, which equality ignores.
package struct JSONMembers: Sequence, Equatable, @unchecked Sendable {
  package typealias Element = (key: String, value: JSONValue)

  private final class Storage {
    var values: [String: JSONValue] = [:]
    var places: [String: Int] = [:]
    var nextPlace: Int = 0

    /// Freeing a tree is a recursive walk too.
    deinit {
      if Stack.isLow { Stack.onFresh { values = [:] } }
    }
  }

  private var storage: Storage = Storage()

  package init(_ members: some Sequence<(String, JSONValue)> = []) {
    for (key, value) in members { self[key] = value }
  }

  package var count: Int { storage.values.count }

  package subscript(key: String) -> JSONValue? {
    get { storage.values[key] }
    _modify {
      if !isKnownUniquelyReferenced(&storage) {
        let copy = Storage()
        (copy.values, copy.places, copy.nextPlace) = (
          storage.values, storage.places, storage.nextPlace
        )
        storage = copy
      }
      defer {
        storage.places[key] =
          storage.values[key] == nil ? nil : storage.places[key] ?? storage.nextPlace
        storage.nextPlace += 1
      }
      yield &storage.values[key]
    }
  }

  package func makeIterator() -> IndexingIterator<[Element]> {
    storage.values.sorted { storage.places[$0.key] ?? 0 < storage.places[$1.key] ?? 0 }
      .makeIterator()
  }

  package func mapValues(_ transform: (JSONValue) -> JSONValue) -> JSONMembers {
    JSONMembers(map { ($0.key, transform($0.value)) })
  }

  package static func == (lhs: JSONMembers, rhs: JSONMembers) -> Bool {
    lhs.storage.values == rhs.storage.values
  }
}
