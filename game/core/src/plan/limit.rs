/// What ended a search that found no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// It tried every move that it knows from every place that it reached.
    Exhausted,
    /// It did as much work as its time limit stands for.
    Time,
    /// It was cancelled.
    Cancelled,
    /// It held as many places as it may: about a gigabyte of them.
    Memory,
    /// Each route that it found went another way in the real engine.
    Diverged,
}

impl std::fmt::Display for Limit {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Exhausted => "it ran out of moves to try",
            Self::Time => "it reached its time limit",
            Self::Cancelled => "it was cancelled",
            Self::Memory => "it reached its memory limit",
            Self::Diverged => "its route went another way in the engine",
        })
    }
}
