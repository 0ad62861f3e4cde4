/// Lets the recorder read a class's fields, by promising that no other thread changes them meanwhile.
///
/// ```swift
/// extension Basket: SafeToRecord {}
/// ```
///
/// A class needs it if it has a `var`, is part of a state, and is not an observable model. It also lets a replay
/// rebuild the class inside an existential. It holds for subclasses too.
public protocol SafeToRecord: AnyObject {}
