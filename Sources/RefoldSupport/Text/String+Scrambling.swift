extension String {
  private static let alphabets: [[Character]] = [
    "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789", "!$*._~",
    "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþ", "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞ", "§¶¤©®±×÷",
  ].map(Array.init)

  /// A text of as many characters, each of the same kind but otherwise random. Blanks stay.
  package func scrambled(keeping stays: (Character) -> Bool, using random: inout SeededGenerator)
    -> String
  {
    String(
      map { character -> Character in
        guard !character.isWhitespace, !stays(character) else { return character }
        let shift = character.isASCII ? 0 : 4
        let kind =
          character.isNumber
          ? 2
          : character.isUppercase
            ? 1 + shift : character.isLetter ? shift : character.isASCII ? 3 : 6
        return Self.alphabets[kind].randomElement(using: &random) ?? character
      })
  }
}
