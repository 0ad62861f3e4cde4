/// Records a `URLRequest` by what it asks for. Its other settings are rebuilt as their defaults.
///
/// It is generic because on Linux Refold does not link that type.
enum RequestConversion<Subject>: Conversion {
  typealias Substitute = (
    url: URL?, httpMethod: String?, allHTTPHeaderFields: [String: String]?, httpBody: Data?,
    cachePolicy: UInt, timeoutInterval: Double
  )

  static var runsAppCode: Bool { false }

  static func substitute(of subject: Subject) -> Substitute {
    let mirror = Mirror(reflecting: subject)
    func part<Part>(_ name: String) -> Part? { mirror.descendant(name) as? Part }
    return (
      part("url"), part("httpMethod"), part("allHTTPHeaderFields"), part("httpBody"),
      part("cachePolicy") ?? 0, part("timeoutInterval") ?? 60
    )
  }

  static func subject(from parts: Substitute) throws -> Subject {
    guard let url = parts.url, let policy = URLRequest.CachePolicy(rawValue: parts.cachePolicy),
      MemoryLayout<Subject>.size == MemoryLayout<URLRequest>.size
    else { throw AssemblyError.invalid(Subject.self) }
    let request = URLRequest.make(
      url, policy, timeout: parts.timeoutInterval, method: parts.httpMethod,
      headers: parts.allHTTPHeaderFields, body: parts.httpBody)
    return unsafeBitCast(request, to: Subject.self)
  }
}

#if canImport(ObjectiveC)
  extension URLRequest {
    fileprivate static func make(
      _ url: URL, _ policy: CachePolicy, timeout: Double, method: String?,
      headers: [String: String]?, body: Data?
    ) -> Self {
      var request = Self(url: url, cachePolicy: policy, timeoutInterval: timeout)
      (request.httpMethod, request.allHTTPHeaderFields, request.httpBody) = (method, headers, body)
      return request
    }
  }
#else
  private typealias URLRequest = NetworkingRequest

  /// FoundationNetworking's type, by its layout and its symbols. Those are in any program that has such a value.
  ///
  /// An optimized build drops the weak linking of whatever is less than `package`.
  package struct NetworkingRequest {
    package enum CachePolicy: UInt {
      case byProtocol, reloading, reloadingRemotely, cacheElseLoad, cacheOnly, revalidating
    }

    private var storage: (handle: AnyObject, hasOwnTimeout: Bool)

    @_weakLinked
    @_silgen_name(
      "$s20FoundationNetworking10URLRequestV3url11cachePolicy15timeoutIntervalAC0A10Essentials3URLV_AA12NSURLRequestC05CacheF0OSdtcfC"
    )
    package init(url: URL, cachePolicy: CachePolicy, timeoutInterval: Double)

    /// No other module may see these calls, which would clash with its own of the real type.
    @inline(never) @_semantics("optimize.no.crossmodule")
    static func make(
      _ url: URL, _ policy: CachePolicy, timeout: Double, method: String?,
      headers: [String: String]?, body: Data?
    ) -> Self {
      var request = Self(url: url, cachePolicy: policy, timeoutInterval: timeout)
      request.set(method: method)
      request.set(headers: headers)
      request.set(body: body)
      return request
    }

    @_weakLinked @_silgen_name("$s20FoundationNetworking10URLRequestV10httpMethodSSSgvs")
    package mutating func set(method: __owned String?)

    @_weakLinked
    @_silgen_name("$s20FoundationNetworking10URLRequestV19allHTTPHeaderFieldsSDyS2SGSgvs")
    package mutating func set(headers: __owned [String: String]?)

    @_weakLinked
    @_silgen_name("$s20FoundationNetworking10URLRequestV8httpBody0A10Essentials4DataVSgvs")
    package mutating func set(body: __owned Data?)
  }
#endif
