// swift-tools-version: 6.0
import PackageDescription

let package = Package(
  name: "refold",
  platforms: [.iOS(.v16), .macOS(.v13)],
  products: [
    .executable(name: "refold", targets: ["refold"]),
    .library(name: "RefoldCLI", targets: ["RefoldCLI"]),
    .library(name: "RefoldEngine", targets: ["RefoldEngine"]),
    .library(name: "RefoldRecorder", targets: ["RefoldRecorder"]),
    .library(name: "RefoldTesting", targets: ["RefoldTesting"]),
  ],
  targets: [
    .target(name: "RefoldPlatform"),
    .target(name: "RefoldSupport", dependencies: ["RefoldPlatform"]),
    .target(name: "RefoldFormat", dependencies: ["RefoldSupport"]),
    .target(name: "RefoldReflection", dependencies: ["RefoldFormat"]),
    .target(name: "RefoldRecorder", dependencies: ["RefoldReflection"]),
    .target(name: "RefoldLog", dependencies: ["RefoldReflection"]),
    .target(name: "RefoldSteps", dependencies: ["RefoldLog"]),
    .target(name: "RefoldReport", dependencies: ["RefoldSteps"]),
    .target(name: "RefoldEngine", dependencies: ["RefoldReport"]),
    .target(name: "RefoldCLI", dependencies: ["RefoldEngine"]),
    .target(name: "RefoldTesting", dependencies: ["RefoldEngine"]),
    .target(name: "Transfer", dependencies: ["RefoldRecorder"]),
    .target(
      name: "Examples", dependencies: ["Transfer", "RefoldEngine", "RefoldRecorder"],
      exclude: ["todos.ndjson"]),
    .executableTarget(name: "refold", dependencies: ["RefoldCLI", "Examples"]),
    .executableTarget(
      name: "refold-bench", dependencies: ["RefoldCLI", "RefoldRecorder", "Examples"],
      exclude: ["peer.js", "recorded-peer.js"]),
    .executableTarget(
      name: "faulty-app", dependencies: ["RefoldCLI", "RefoldRecorder"], path: "Tests/FaultyApp"),
    .executableTarget(
      name: "swift5-app", dependencies: ["RefoldCLI"], path: "Tests/Swift5App",
      swiftSettings: [.swiftLanguageMode(.v5)]),
    .testTarget(
      name: "RefoldTests",
      dependencies: [
        "RefoldCLI", "RefoldTesting", "Examples",
      ]
        + ["refold", "faulty-app", "swift5-app"].map {
          .target(name: $0, condition: .when(platforms: [.macOS, .linux]))
        },
      exclude: ["Released/0.1.0", "Released/0.2.0"]),
  ]
)
