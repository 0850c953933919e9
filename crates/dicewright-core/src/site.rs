//! The parts of a shape, and the places among them that take labels.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::Error;
use crate::notation::{choice, plain_word};

/// One kind of part of a shape.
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

/// The kinds of part that take labels: one, or several that share a list of labels. It shows as
/// "vertices and edges", and with `{:#}` as flags and files have it: `vertices,edges`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kinds([bool; 3]);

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

impl Kinds {
    /// Whether they include a kind.
    pub fn has(self, kind: On) -> bool {
        self.0[kind as usize]
    }

    /// Each of them, in the order of their places: faces, then vertices, then edges.
    pub fn each(self) -> impl Iterator<Item = On> + Clone {
        On::VARIANTS.iter().copied().filter(move |&kind| self.has(kind))
    }

    /// The one kind, if there is only one.
    pub fn single(self) -> Option<On> {
        self.each().exactly_one().ok()
    }

    /// What one of their places is called.
    pub fn singular(self) -> &'static str {
        self.single().map_or("place", On::singular)
    }

    /// What several of their places are called.
    pub fn plural(self) -> String {
        self.single().map_or("places".into(), |kind| kind.to_string())
    }
}

impl Default for Kinds {
    fn default() -> Self {
        On::Faces.into()
    }
}

impl From<On> for Kinds {
    fn from(kind: On) -> Self {
        Self(std::array::from_fn(|index| index == kind as usize))
    }
}

impl PartialEq<On> for Kinds {
    fn eq(&self, kind: &On) -> bool {
        self.single() == Some(*kind)
    }
}

impl fmt::Display for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            _ if f.alternate() => f.pad(&self.each().join(",")),
            [true, true, true] => f.pad("faces, vertices and edges"),
            _ => f.pad(&self.each().join(" and ")),
        }
    }
}

impl FromStr for Kinds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let words = text.split(|c: char| c.is_whitespace() || ",;+".contains(c));
        let words = words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("and"));
        let kinds: Vec<On> = words.pad_using(1, |_| "").map(str::parse).try_collect()?;
        Ok(Self(std::array::from_fn(|index| kinds.contains(&On::VARIANTS[index]))))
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

    /// Its index among the sites of its kind.
    pub fn index(self) -> usize {
        let (Self::Face(index) | Self::Vertex(index) | Self::Edge(index)) = self;
        index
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
