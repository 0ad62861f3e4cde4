/// The keys that a value's JSON form has besides the names of its fields and cases.
package enum FormKey {
  /// Around a whole state that is written by its fields, to tell it from `Codable` JSON.
  package static var fields: StaticString { "$fields" }
  /// The name of the type in an existential, or of a subclass.
  package static var type: StaticString { "$type" }
  /// As a `type`, a Foundation object around a number or a null. It casts to more types than its value does.
  package static var box: String { "$box" }
  /// The value beside a `type` or an `id`.
  package static var value: StaticString { "$value" }
  /// The name of an object that several parts share.
  package static var id: StaticString { "$id" }
  /// In place of an object that is written elsewhere.
  package static var reference: StaticString { "$ref" }
  /// An error's domain, code and descriptions, beside its `type`.
  package static var error: StaticString { "$error" }
  /// The plain entries of a system error's user info, beside its `error`.
  package static var userInfo: StaticString { "$userInfo" }
  /// Around a system type's own `Codable` JSON.
  package static var codable: StaticString { "$codable" }
  /// Around a collection that would be rebuilt with other ids.
  package static var ownIDs: StaticString { "$ownIDs" }
  /// Alone in an object, with the name of a type whose value the recorder did not read.
  package static var unrecorded: StaticString { "$unrecorded" }
  /// Around a nil inside an optional.
  package static var some: StaticString { "some" }
  /// No key, but the string in place of a value that has nothing to show.
  package static var opaque: String { "$opaque" }

  /// Those that no field can be named.
  static var marks: [StaticString] {
    [fields, type, value, id, reference, error, userInfo, codable, ownIDs, unrecorded]
  }
}

extension JSONMembers {
  @_disfavoredOverload
  package subscript(key: StaticString) -> JSONValue? { self[key.description] }
}

extension JSONValue {
  @_disfavoredOverload
  package subscript(key: StaticString) -> JSONValue? { self[key.description] }
}
