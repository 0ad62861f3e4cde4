import Foundation
import RefoldEngine
import RefoldRecorder
import Testing

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// A recorded action replays as the value that the app sent.
struct FaithfulActionTests {
  private func replayed<Action>(_ action: Action) throws -> Action {
    let run = try RecordedRun(from: 0) { (_, _: Action) in }
    run.send([action])
    let reading = read(try run.text.utf8, as: Action.self)
    #expect(run.failures + reading.warnings == [])
    return try #require(reading.actions.first, "\(reading.error ?? "")")
  }

  @Test func itsCodableHasNoSay() throws {
    class Shape: Codable {}
    final class Circle: Shape {}
    struct Row: Codable {
      enum CodingKeys: CodingKey { case cents }

      let id: UUID = UUID()
      var cents: Int = 999
      var shape: Shape = Shape()

      init(shape: Shape) { self.shape = shape }
      init(from _: any Decoder) throws { throw CancellationError() }
    }
    let row = Row(shape: Circle())
    let copy = try replayed(row)
    #expect(copy.id == row.id && copy.cents == 999 && copy.shape is Circle)
  }

  @Test func aCodableCycleIsKept() throws {
    final class Node: Codable {
      var children: [Node] = []
      weak var parent: Node?
    }
    let root = Node()
    root.children = [Node()]
    root.children[0].parent = root
    let copy = try replayed(root)
    #expect(copy.children[0].parent === copy)
  }

  @Test func whatJSONSerializationGaveCastsAsItDid() throws {
    let json = Data(#"{"price":20,"flags":[true,null],"inner":{"name":"a"}}"#.utf8)
    let copy = try replayed(
      try #require(JSONSerialization.jsonObject(with: json) as? [String: Any]))
    #expect(copy["price"] as? Double == 20 && copy["price"] as? Int == 20)
    #expect((copy["flags"] as? [Any])?.first as? Bool == true)
    #expect((copy["flags"] as? [Any])?.last is NSNull)
    #expect((copy["inner"] as? [String: Any])?["name"] as? String == "a")
    #expect(try replayed([NSArray(array: [1])] as [Any]).first as? [Int] == [1])
  }

  @Test(arguments: ["app://a?e=x%2By&f=x+y", "https://u@h:8/a%2Fb#c", "", "?q"])
  func urlComponentsKeepTheirEscapes(text: String) throws {
    let components = try #require(URLComponents(string: text))
    #expect(try replayed([components]) == [components])
  }

  @Test func aSystemErrorIsItsOwnType() throws {
    let url = try #require(URL(string: "https://example.com/a"))
    let error = URLError(
      .timedOut,
      userInfo: [NSURLErrorFailingURLErrorKey: url, NSLocalizedDescriptionKey: "Too slow."])
    let copy = try #require(replayed([error as any Error]).first as? URLError)
    #expect(
      copy.code == .timedOut && copy.failingURL == url && copy.localizedDescription == "Too slow.")
    #expect(recorded([copy as any Error]).json == recorded([error as any Error]).json)
    #expect(try replayed([error]).first?.code == .timedOut)
  }

  @Test func aRequestNeedsNoConformance() throws {
    var request = URLRequest(
      url: try #require(URL(string: "https://example.com/a")),
      cachePolicy: .returnCacheDataElseLoad, timeoutInterval: 5)
    (request.httpMethod, request.httpBody) = ("POST", Data("a body that is on the heap".utf8))
    request.setValue("text/plain", forHTTPHeaderField: "Accept")
    let copy = try replayed([request])[0]
    #expect(copy == request && copy.httpBody == request.httpBody && copy.timeoutInterval == 5)
    #expect(copy.allHTTPHeaderFields == ["Accept": "text/plain"])
  }

  @Test func anAttributedStringNeedsNoConformance() throws {
    var text = AttributedString("a link")
    text.link = URL(string: "https://example.com")
    text += AttributedString(" and more")
    let copy = try replayed([text])[0]
    #expect(String(copy.characters) == "a link and more")
    #expect(try changes(from: text, to: copy) == [])
  }

  @Test func aDecodingErrorSaysWhatWasWrong() throws {
    let error = try #require(
      thrown(DecodingError.self) { try JSONDecoder().decode([Int].self, from: Data("[true]".utf8)) }
    )
    #expect(recorded([error as any Error]).json.contains("Expected to decode Int"))
  }
}
