/// Input that cannot be used. Each message is one line with the cause and, where there is one,
/// the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A name that the catalogue does not have.
    #[error("unknown shape '{0}'; `dicewright shapes` lists the names")]
    UnknownShape(String),
    /// Faces that do not make a polyhedron, or a size that a family of shapes does not come in.
    #[error("{0}")]
    Shape(String),
    /// Text that is not a label, list, rule, goal or pin.
    #[error("{0}")]
    Notation(String),
    /// Labels, rules, goals or pins that do not suit the shape or each other.
    #[error("{0}")]
    Problem(String),
    /// Input past a stated limit.
    #[error("{0}")]
    Limit(String),
}
