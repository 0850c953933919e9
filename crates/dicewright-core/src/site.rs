//! The parts of a shape, and the places among them that take labels.

use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::Error;
use crate::notation::{choice, plain_word};

/// Which parts of a shape take labels.
#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, Hash, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum On {
    /// Its faces, as on a die.
    #[default]
    Faces,
    /// Its vertices.
    Vertices,
    /// Its edges.
    Edges,
}

/// A part of a shape, by its index there. It may take no label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Site {
    /// One of [`Shape::faces`](crate::Shape::faces).
    Face(usize),
    /// One of the vertices that those list.
    Vertex(usize),
    /// One of [`Shape::edges`](crate::Shape::edges).
    Edge(usize),
}

/// One of the sites that take labels, by its index among them. It indexes any list that has an
/// entry for each, and [`Places::site`](crate::Places::site) says where it is.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Place(pub usize);

impl On {
    /// What one such place is called: `face`, `vertex` or `edge`.
    pub fn singular(self) -> &'static str {
        match self {
            Self::Faces => "face",
            Self::Vertices => "vertex",
            Self::Edges => "edge",
        }
    }
}

impl Site {
    /// The site of one kind that has an index.
    pub fn new(kind: On, index: usize) -> Self {
        match kind {
            On::Faces => Self::Face(index),
            On::Vertices => Self::Vertex(index),
            On::Edges => Self::Edge(index),
        }
    }

    /// Which parts of a shape it is one of.
    pub fn kind(self) -> On {
        match self {
            Self::Face(_) => On::Faces,
            Self::Vertex(_) => On::Vertices,
            Self::Edge(_) => On::Edges,
        }
    }
}

impl FromStr for On {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let singular = Self::VARIANTS.iter().find(|on| on.singular() == plain_word(text));
        singular.copied().map_or_else(|| choice("kind of place", Self::VARIANTS, text), Ok)
    }
}

macro_rules! indexed_by_place {
    ($($list:ty),*) => {$(
        impl<T> Index<Place> for $list {
            type Output = T;

            #[inline(always)]
            fn index(&self, place: Place) -> &T {
                &self[place.0]
            }
        }

        impl<T> IndexMut<Place> for $list {
            #[inline(always)]
            fn index_mut(&mut self, place: Place) -> &mut T {
                &mut self[place.0]
            }
        }
    )*};
}

indexed_by_place!([T], Vec<T>);
