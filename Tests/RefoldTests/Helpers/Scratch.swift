import Foundation
import Testing

/// The package's folder.
let packageRoot: String = URL(fileURLWithPath: #filePath).deletingLastPathComponent()
  .appendingPathComponent("../../..").standardized.path

func fixture(_ name: String) -> String { "\(packageRoot)/fixtures/\(name)" }

func contents(of path: String) throws -> String {
  String(decoding: try Data(contentsOf: URL(fileURLWithPath: path)), as: UTF8.self)
}

/// A folder that is deleted with its last reference.
final class Scratch: Sendable {
  let url: URL = FileManager.default.temporaryDirectory.appendingPathComponent(
    "refold-test-\(UUID())")

  init() throws {
    try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true)
  }

  deinit {
    try? FileManager.default.removeItem(at: url)
  }

  var path: String { url.path }

  var names: [String] {
    ((try? FileManager.default.contentsOfDirectory(atPath: path)) ?? []).sorted()
  }

  subscript(name: String) -> String { path + "/" + name }

  func waitForFile(_ name: String) throws {
    for _ in 0..<12_000 where !names.contains(name) { usleep(10_000) }
    try #require(names.contains(name))
  }

  @discardableResult
  func write(_ text: String, to name: String) throws -> String {
    try Data(text.utf8).write(to: URL(fileURLWithPath: self[name]))
    return self[name]
  }
}
