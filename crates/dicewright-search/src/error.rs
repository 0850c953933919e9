//! Why a search gave no result.

/// The most parts that a search can be split into.
pub(crate) const MAX_SHARDS: u32 = 100_000;

/// Input that a search cannot use. Each message is one line with the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Text or numbers that are not a shard.
    #[error(
        "'{0}' is not a shard; write I/N with I from 1 to N and N up to {MAX_SHARDS}, such as 2/8"
    )]
    Shard(String),
    /// A numbering to start from that does not suit the problem.
    #[error("cannot start from that die: {0}; give a numbering of the same problem")]
    Start(dicewright_core::Error),
    /// Parts that do not add up to one whole search.
    #[error("{0}")]
    Merge(String),
    /// The search and the plain scorer disagree, so nothing that the search found can be trusted.
    #[error("internal error: {0}; no result is claimed; please report the command that gave this")]
    Internal(String),
}
