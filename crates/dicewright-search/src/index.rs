//! Indices that are easily mistaken for each other. Depths are plain numbers.

use std::ops::{Index, IndexMut};

macro_rules! index {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(pub(crate) usize);

        index!($name: Vec<T>);
        index!($name: [T]);
    };
    ($name:ident: $list:ty) => {
        impl<T> Index<$name> for $list {
            type Output = T;

            #[inline(always)]
            fn index(&self, index: $name) -> &T {
                &self[index.0]
            }
        }

        impl<T> IndexMut<$name> for $list {
            #[inline(always)]
            fn index_mut(&mut self, index: $name) -> &mut T {
                &mut self[index.0]
            }
        }
    };
}

index! {
    /// One unknown of the search: a place, or a pair of opposite places.
    Slot
}
index! {
    /// The rank of a label among the distinct labels, from 0 for the lowest.
    Level
}
index! {
    /// One of the different signed sums of slots that the objectives measure.
    RowId
}
