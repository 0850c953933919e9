//! The parts of a shape that take labels, with their families.

use std::sync::Arc;

use itertools::Itertools;

use crate::groups::{self, BuiltIn};
use crate::{
    Error, FaceMap, Family, Group, Kinds, MAX_FACES, Need, On, Place, Setting, Shape, Site,
};

/// A shape's faces, vertices or edges, with their families. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Places {
    shape: Shape,
    on: Kinds,
    built_in: Arc<BuiltIn>,
    own: Arc<[(Family, Vec<Group>)]>,
}

/// The faces of a shape, but for any that are bare.
impl From<Shape> for Places {
    fn from(shape: Shape) -> Self {
        Self::of(shape, On::Faces.into())
    }
}

impl From<&Shape> for Places {
    fn from(shape: &Shape) -> Self {
        shape.clone().into()
    }
}

impl Places {
    /// The most families of the user's own.
    pub const MAX_FAMILIES: usize = 100;

    /// The most groups in all of the user's own families.
    pub const MAX_GROUPS: usize = 5000;

    /// The most places in all of those groups, counting a place each time that it is named.
    pub const MAX_MEMBERS: usize = 50_000;

    /// The faces, vertices or edges of a shape, or several of those. There may be as many as
    /// [`MAX_FACES`].
    pub fn new(shape: Shape, on: impl Into<Kinds>) -> Result<Self, Error> {
        let on = on.into();
        let count: usize = on.each().map(|kind| groups::count(&shape, kind)).sum();
        if count > MAX_FACES {
            let name = shape.name();
            return Err(Error::Limit(format!(
                "{name} has {count} {on}, which is past the limit of {MAX_FACES} places"
            )));
        }
        Ok(Self::of(shape, on))
    }

    fn of(shape: Shape, on: Kinds) -> Self {
        Self { built_in: BuiltIn::new(&shape, on).into(), own: [].into(), shape, on }
    }

    /// The same places with a family of the user's own, in place of any of that name.
    pub fn with_family(self, family: Family, groups: Vec<Vec<Place>>) -> Result<Self, Error> {
        let family = Family::own(family.name())?;
        let (noun, count) = (self.on.singular(), self.count());
        let refuse = |cause: String| Err(Error::Problem(format!("a group of {family} {cause}")));
        if groups.is_empty() || groups.iter().any(Vec::is_empty) {
            return refuse(format!("is empty; give it at least one {noun}"));
        }
        if let Some(Place(place)) = groups.iter().flatten().find(|place| place.0 >= count) {
            return refuse(format!("has {noun} {place}; use an index from 0 to {}", count - 1));
        }
        if let Some(&place) = groups.iter().find_map(|group| group.iter().duplicates().next()) {
            return refuse(format!("has {noun} {} twice; give it once", self.name(place)));
        }
        let groups = groups.into_iter().map(|members| Group { members, site: None }).collect();
        let mut own = self.own.to_vec();
        match own.iter_mut().find(|known| known.0 == family) {
            Some(known) => known.1 = groups,
            None => own.push((family, groups)),
        }
        let all = || own.iter().flat_map(|family| &family.1);
        for (found, most, noun) in [
            (own.len(), Self::MAX_FAMILIES, "families"),
            (all().count(), Self::MAX_GROUPS, "groups"),
            (all().map(|group| group.len()).sum(), Self::MAX_MEMBERS, "places in all"),
        ] {
            if found > most {
                return Err(Error::Limit(format!(
                    "the groups are past the limit of {most} {noun}"
                )));
            }
        }
        Ok(Self { own: own.into(), ..self })
    }

    /// The same places on a shape with the same faces.
    pub(crate) fn on_shape(&self, shape: Shape) -> Self {
        Self { own: self.own.clone(), ..Self::of(shape, self.on) }
    }

    /// The same places on the shape's mirror image, and which of them each of these is.
    pub(crate) fn mirrored(&self) -> (Self, Vec<Place>) {
        let mirror = Self::of(self.shape.mirrored(), self.on);
        let images = self.carry(&mirror, |face| face, |vertex| vertex);
        let moved = |group: &Group| Group {
            members: group.iter().map(|&place| images[place]).collect(),
            site: None,
        };
        let own = self.own.iter().map(|(name, groups)| (*name, groups.iter().map(moved).collect()));
        (Self { own: own.collect(), ..mirror }, images)
    }

    /// The shape.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Which of its parts they are.
    pub fn on(&self) -> Kinds {
        self.on
    }

    /// How many places there are.
    pub fn count(&self) -> usize {
        self.built_in.neighbor.len()
    }

    /// Each place in turn.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = Place> + Clone + use<> {
        (0..self.count()).map(Place)
    }

    /// Where on the shape a place is.
    pub fn site(&self, place: Place) -> Site {
        self.built_in.neighbor[place].site.expect("a place's neighbors lie round its site")
    }

    /// The place at a site, if that takes a label.
    pub fn at(&self, site: Site) -> Option<Place> {
        let (kind, count) = (site.kind(), |kind| groups::count(&self.shape, kind));
        let first: usize = self.on.each().take_while(|&other| other != kind).map(count).sum();
        (self.on.has(kind) && site.index() < count(kind)).then_some(Place(first + site.index()))
    }

    /// What a person calls a place: on faces alone a face's name, or else the index from 0.
    pub fn name(&self, Place(index): Place) -> String {
        if self.on == On::Faces { self.shape.face_name(index) } else { index.to_string() }
    }

    /// Every family that has groups, the built-in ones first.
    pub fn families(&self) -> Vec<Family> {
        let all = Family::BUILT_IN.into_iter().chain(self.own_families());
        all.filter(|&family| !self.groups(family).is_empty()).collect()
    }

    /// The families of the user's own, in the order given.
    pub fn own_families(&self) -> Vec<Family> {
        self.own.iter().map(|family| family.0).collect()
    }

    /// The family whose groups hold each two places of one kind that touch, once.
    pub fn contacts(&self) -> Family {
        if self.on.has(On::Edges) { Family::Vertex } else { Family::Edge }
    }

    /// The groups of a family, in the order of their sites; none if these places lack it.
    pub fn groups(&self, family: Family) -> &[Group] {
        match family {
            Family::Opposite => &self.built_in.opposite,
            Family::Vertex => &self.built_in.vertex,
            // A coin's two faces do not touch.
            Family::Neighbor if self.built_in.neighbor[0].is_empty() => &[],
            Family::Neighbor => &self.built_in.neighbor,
            Family::Edge => &self.built_in.edge,
            Family::Face => &self.built_in.face,
            Family::Own(_) => self.own.iter().find(|own| own.0 == family).map_or(&[], |own| &own.1),
        }
    }

    /// The places that touch a place.
    #[inline]
    pub fn neighbors(&self, place: Place) -> &[Place] {
        &self.built_in.neighbor[place]
    }

    /// The unit vector from the centre to each place, or each face's normal, if the shape has
    /// coordinates.
    pub fn directions(&self) -> Option<Vec<[f64; 3]>> {
        let each = self.on.each().map(|kind| groups::directions(&self.shape, kind));
        Some(each.collect::<Option<Vec<_>>>()?.into_iter().flatten().map(Into::into).collect())
    }

    /// Where a map onto a shape takes each place. `to` must be the same kind of places on it.
    pub fn images(&self, to: &Self, map: &FaceMap) -> Vec<Place> {
        self.carry(to, |face| map.face(face), |vertex| map.vertex(vertex))
    }

    fn carry(
        &self,
        to: &Self,
        face: impl Fn(usize) -> usize,
        vertex: impl Fn(usize) -> usize,
    ) -> Vec<Place> {
        let between = |mut faces: [usize; 2]| {
            faces.sort_by_key(|&face| to.shape.neighbors(face).len());
            let side = to.shape.neighbors(faces[0]).iter().position(|&other| other == faces[1]);
            to.built_in.sides[faces[0]][side.expect("a map keeps every contact")]
        };
        let image = |place| match self.site(place) {
            Site::Face(index) => Site::Face(face(index)),
            Site::Vertex(index) => Site::Vertex(vertex(index)),
            Site::Edge(index) => Site::Edge(between(self.shape.edges()[index].faces.map(&face))),
        };
        self.all().map(|place| to.at(image(place)).expect("a map keeps the bare faces")).collect()
    }

    /// Refuses a family that has no groups here, and says why.
    pub fn check_family(&self, family: Family) -> Result<(), Error> {
        if !self.groups(family).is_empty() {
            return Ok(());
        }
        let (shape, on) = (self.shape.name(), self.on);
        Err(match family {
            Family::Opposite if self.shape.geometry().is_none() => {
                Need::Coordinates.refusal(family, self)
            }
            Family::Opposite => {
                let kind = if on == On::Faces { "parallel" } else { "opposite" };
                Error::Problem(format!(
                    "{shape} has no {kind} {on}, so opposite does not apply; leave it out"
                ))
            }
            Family::Neighbor | Family::Edge if on == On::Faces => {
                Need::Touching.refusal(family, self)
            }
            Family::Own(_) => Error::Problem(format!(
                "there is no family {family}; give its groups with {}",
                Setting::Groups
            )),
            Family::Vertex | Family::Neighbor | Family::Edge | Family::Face => {
                Error::Problem(format!(
                    "labels on {on} have no {family} sums; use one of {}, or change {}",
                    self.families().iter().join(", "),
                    Setting::On
                ))
            }
        })
    }

    /// Refuses any number of labels but one for each place.
    pub fn check_label_count(&self, given: usize) -> Result<(), Error> {
        let (name, count, on) = (self.shape.name(), self.count(), self.on);
        if given == count {
            return Ok(());
        }
        let kind = if on == On::Faces && self.shape.has_bare_faces() { "numbered " } else { "" };
        let (amount, noun) = (if given < count { "few" } else { "many" }, on.singular());
        Err(Error::Problem(format!(
            "too {amount} labels: {name} has {count} {kind}{on} and the list has {given}; give one label for each {noun}"
        )))
    }
}
