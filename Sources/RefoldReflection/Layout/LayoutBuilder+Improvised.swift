/// Layouts for captured nodes, whose parts carry layouts of their own.
extension LayoutBuilder {
  /// The layout of what a mirror showed.
  func layout(
    of type: Any.Type, shownAs kind: Layout.Kind, labels: [String], isBlind: Bool = false,
    hasUniqueElements: Bool = false
  ) -> Layout {
    let key = Key(
      type: ObjectIdentifier(type), shape: ["\(kind) \(isBlind) \(hasUniqueElements)"] + labels)
    return layout(of: type, as: key) { layout in
      layout.details.kind = kind
      layout.details.isImprovised = true
      layout.details.isBlind = isBlind
      layout.details.hasUniqueElements = hasUniqueElements
      if kind == .enumeration {
        let anything = self.layout(of: Any.self, nil)
        let cases = labels.map { Layout.Case(name: Name($0), payload: anything, isIndirect: false) }
        layout.details.cases = BorrowedArray(immortal: cases)
      } else {
        let properties = labels.map { TypeMetadata.StoredProperty(name: $0, type: Any.self) }
        setFields(of: layout, to: properties, nil)
      }
    }
  }

  /// The layout of a node that no type of this program describes, as one that was read from JSON.
  func layout(named name: Name, kind: Layout.Kind, fields: [Name]) -> Layout {
    let labels = ([name] + fields).map(\.json.string)
    let key = Key(type: ObjectIdentifier(Typeless.self), shape: ["\(kind)"] + labels)
    return layout(of: Typeless.self, as: key) { layout in
      let anything = self.layout(of: Any.self, nil)
      layout.details.kind = kind
      layout.details.isImprovised = true
      layout.details.name = name
      layout.details.fields = BorrowedArray(
        immortal: fields.map { Layout.Field(name: $0, layout: anything) })
      layout.details.identity = layout.indexOfField(named: "id").map(Layout.Identity.field)
    }
  }

  /// The layout of what stands for a value that is not recorded.
  func layout(unrecorded name: Name) -> Layout {
    let layout = layout(named: name, kind: .opaque, fields: [])
    layout.details.isUnrecorded = true
    return layout
  }

  /// The layout of what a type stores, for one whose mirror will not do.
  func storedLayout(of type: Any.Type, _ options: LayoutOptions?) -> Layout {
    layout(of: type, as: Key(type: ObjectIdentifier(type), options: options, shape: [])) {
      $0.details.kind = describeStorage(of: $0, options)
      if options.isRecording { setRecipe(ofStorage: $0, options) }
    }
  }
}

/// Stands for the type of a node that has only a name.
package enum Typeless {}
