//! A numbering: one label on each place.

use crate::{Error, Labels, Need, Place, Places, Shape, Site, Symbols};

/// One label on each place. A die with bare faces, a die with symbols and a puzzle on edges are
/// all cases of it.
#[derive(Clone, Debug)]
pub struct Die {
    places: Places,
    labels: Vec<i64>,
    label_set: Labels,
}

impl Die {
    /// The given labels on a shape's faces, or on other [`Places`], in their order.
    pub fn new(places: impl Into<Places>, labels: Vec<i64>) -> Result<Self, Error> {
        let places = places.into();
        places.check_label_count(labels.len())?;
        Ok(Self { label_set: Labels::new(labels.clone())?, places, labels })
    }

    /// The same numbering, as drawn from a set that may have symbols and labels to spare.
    pub fn drawn_from(self, label_set: Labels) -> Result<Self, Error> {
        let mut stock = label_set.values().iter();
        if !self.label_set.values().iter().all(|label| stock.any(|x| x == label)) {
            return Err(Error::Problem("it has other labels than the problem".into()));
        }
        Ok(Self { label_set, ..self })
    }

    /// The same numbering, seen in a mirror.
    pub fn mirrored(&self) -> Self {
        let (places, images) = self.places.mirrored();
        let mut labels = self.labels.clone();
        images.iter().zip(&self.labels).for_each(|(&image, &label)| labels[image] = label);
        Self { places, labels, label_set: self.label_set.clone() }
    }

    /// Its shape.
    pub fn shape(&self) -> &Shape {
        self.places.shape()
    }

    /// Its places, with their families.
    pub fn places(&self) -> &Places {
        &self.places
    }

    /// Its labels, in the order of the places.
    pub fn labels(&self) -> &[i64] {
        &self.labels
    }

    /// The label at a site, if there is one.
    pub fn label_at(&self, site: Site) -> Option<i64> {
        self.places.at(site).map(|place| self.labels[place])
    }

    /// A place's label as people write it: its symbol, or its digits.
    pub fn word(&self, place: Place) -> String {
        self.label_set.word(self.labels[place])
    }

    /// Its labels apart from their places, spare ones included.
    pub fn label_set(&self) -> &Labels {
        &self.label_set
    }

    /// Its labels as a set, with the spare ones left out.
    pub fn labels_shown(&self) -> Labels {
        let shown = Labels::new(self.labels.clone());
        shown.and_then(|set| set.with_symbols(self.symbols().cloned())).expect("they are a subset")
    }

    /// The words that its labels stand for, if they do.
    pub fn symbols(&self) -> Option<&Symbols> {
        self.label_set.symbols()
    }

    /// The labels that it leaves out, ascending.
    pub fn spare(&self) -> Vec<i64> {
        let mut placed = itertools::sorted(&self.labels).peekable();
        let all = self.label_set.values().iter().copied();
        all.filter(|label| placed.next_if_eq(&label).is_none()).collect()
    }

    /// Whether it meets all these needs.
    pub fn has(&self, needs: &[Need]) -> bool {
        Need::unmet(needs, &self.places, &self.label_set).is_none()
    }

    /// Whether a deviation from the mean label has a meaning.
    pub fn has_mean(&self) -> bool {
        self.has(&[Need::Numbers, Need::NoSpare])
    }

    /// Refuses a question whose needs it does not meet.
    pub fn check(&self, question: &str, needs: &[Need]) -> Result<(), Error> {
        let unmet = Need::unmet(needs, &self.places, &self.label_set);
        unmet.map_or(Ok(()), |need| Err(need.refusal(question, &self.places)))
    }
}
