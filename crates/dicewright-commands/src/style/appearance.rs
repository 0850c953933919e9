//! Laying settings over each other: a die's own over the style's shared ones, and flags over both.

use dicewright_core::{Die, Need, Relation, Setting, notation};
use dicewright_formats::Design;
use dicewright_make::Numerals;
use dicewright_make::model::{self, Model, Pose};
use itertools::Itertools;

use super::lettering::{LetteringSettings, extreme};
use super::model::ModelSettings;
use super::pieces::{OwnDie, piece};
use super::{Sheet, Style};
use crate::error::{Error, Result};
use crate::flag::Settings;
use crate::load::any_numbering;
use crate::source::Source;

/// The built-in die whose labels are written as signs.
const FATE: &str = "fate-d6";

/// The body of a die and its lettering.
#[derive(Clone, Default)]
pub(crate) struct Appearance {
    pub(crate) model: ModelSettings,
    pub(crate) lettering: LetteringSettings,
}

impl Appearance {
    /// These flags over a style, of which the section that suits the die is used.
    pub(crate) fn styled(
        self,
        style: Option<&Style>,
        source: &Source,
        design: &mut Design,
    ) -> Result<Self> {
        let none = Style::default();
        let style = style.unwrap_or(&none);
        let sheet = Sheet::read(style)?;
        let (section, all) = (Setting::Section, sheet.names().join(", "));
        let name = match &style.section {
            Some(name) => sheet
                .names()
                .find(|known| known.eq_ignore_ascii_case(name))
                .map(Into::into)
                .ok_or_else(|| {
                    Error::within(
                        &style.name,
                        format!("it has no section '{name}'; give {section} one of: {all}"),
                    )
                })?,
            None => match &sections_of(&sheet, source, design)?[..] {
                [] => usual_name(design, self.lettering.numerals),
                [name] => name.clone(),
                several => {
                    let several = several.join(", ");
                    let cause = format!(
                        "several sections are for this die; give {section} one of {several}"
                    );
                    return Err(Error::within(&style.name, cause));
                }
            },
        };
        if !all.is_empty() && !sheet.names().contains(&name.as_str()) {
            design.remarks.notes.push(format!(
                "no section of {} is for this die, so only its shared settings are used; {section} picks one of {all}",
                style.name
            ));
        }
        let own: OwnDie = sheet.own(&name)?;
        if design.die().is_none() && (own.numbers.is_some() || own.labels.is_some()) {
            let (numbered, _) = piece(&name, own, false)?;
            if let Some(die) =
                numbered.die().filter(|die| die.shape().faces() == design.shape().faces())
            {
                *design = design.clone().numbered(die.clone());
            }
        }
        let shared: LetteringSettings = sheet.shared()?;
        let unused = lacking_on(&shared, design).into_iter().map(|word| {
            format!("what the style says of the label '{word}' is unused, as the die lacks it")
        });
        design.remarks.warnings.extend(unused.collect_vec());
        self.over_sheet(&sheet, &name, design)
    }

    /// These flags over a style, with the section of this name.
    pub(crate) fn over_sheet(self, sheet: &Sheet, name: &str, design: &Design) -> Result<Self> {
        let [shared, own] = sheet.appearances(name)?;
        if let Some(word) = lacking_on(&own.lettering, design).first() {
            return Err(Error::new(format!(
                "the style's section [{name}] names the label '{word}', which this die lacks; correct it, or use another section"
            )));
        }
        let mut built_in = Self::default();
        if design.title == FATE {
            built_in.lettering.texts = ["-1=−", "0=", "1=+"].map(Into::into).into();
        }
        let labels = any_numbering(design)?.labels_shown();
        let mut layers = [self, own, shared.for_labels_of(design), built_in.for_labels_of(design)];
        layers.iter_mut().for_each(|layer| layer.lettering.name_extremes(&labels));
        Ok(layers.into_iter().rfold(Self::default(), |base, layer| layer.over(base)))
    }

    /// Without what it says of labels that a die lacks.
    pub(crate) fn for_labels_of(mut self, design: &Design) -> Self {
        self.lettering.retain_labels(|word| has_label(design, word));
        self
    }

    /// A model that is for play has fewer triangles, and no supports.
    pub(crate) fn model(&self, design: &Design, is_for_play: bool) -> Result<Model> {
        let (die, mut options) = self.plan(design)?;
        if is_for_play {
            (options.coarse, options.fins, options.bed) = (true, None, None);
        }
        Ok(model::model(&die, &options)?)
    }

    /// The die to make, and how. A blank needs no numbering.
    pub(crate) fn plan(&self, design: &Design) -> Result<(Die, model::Options)> {
        let Self { model: settings, lettering } = self;
        let die = match (settings.blank, design.problem().has(&[Need::Faces])) {
            (false, _) => design.numbering()?.clone(),
            (true, true) => any_numbering(design)?,
            (true, false) => any_numbering(&Design::blank(design.shape().clone()))?,
        };
        let mut options = model::Options::default();
        options.size = settings.size;
        options.depth = settings.depth.unwrap_or(options.depth);
        options.chamfer = settings.chamfer.unwrap_or(options.chamfer);
        options.round = settings.round.unwrap_or(options.round);
        options.margin = settings.margin.unwrap_or(options.margin);
        options.counterweight = settings.counterweight;
        options.slicer = settings.slicer.unwrap_or_default();
        options.bumpers =
            settings.bumpers.then(|| settings.bumper_size.unwrap_or(model::Options::USUAL_BUMPERS));
        (options.fins, options.bed) = (settings.fins()?, settings.bed);
        options.blank = settings.blank;
        options.inlay = settings.inlay;
        options.pose = settings.pose.unwrap_or_default();
        options.lettering = lettering.read(die.label_set())?;
        (options.mirror, options.title) = (lettering.mirror, lettering.title.clone());
        Ok((lettering.shaped(die)?, options))
    }

    fn over(mut self, mut base: Self) -> Self {
        let (new, old) = (&mut self.model, &mut base.model);
        new.imply_switches();
        // An insert has no rim, and fins choose their own pose.
        old.bumpers &= new.margin.is_none_or(|margin| margin == 0.0);
        old.fins &= new.pose != Some(Pose::Face);
        old.pose = old.pose.filter(|_| !new.fins);
        if new.round.is_some() || new.chamfer.is_some() || new.bumpers {
            (old.round, old.chamfer, old.bumpers) = (None, None, false);
        }
        old.inlay &= !new.blank;
        let (new, old) = (&self.lettering, &mut base.lettering);
        (old.pips, old.braille) = (old.pips && !new.braille, old.braille && !new.pips);
        if new.font.is_some() {
            old.weight = None;
        }
        let label = |entry: &str| {
            let word = entry.split('=').next().unwrap_or_default().trim();
            notation::label(word).map_err(|_| word.to_lowercase())
        };
        let replaced = new.texts.iter().chain(new.logos.iter().map(|logo| &logo.0));
        let replaced: Vec<_> = replaced.map(|entry| label(entry)).collect();
        old.texts.retain(|entry| !replaced.contains(&label(entry)));
        old.logos.retain(|logo| !replaced.contains(&label(&logo.0)));
        Self { model: self.model.over(base.model), lettering: self.lettering.over(base.lettering) }
    }
}

/// The labels that some lettering names and none of some designs has.
pub(crate) fn lacking<'a>(
    lettering: &LetteringSettings,
    designs: impl IntoIterator<Item = &'a Design> + Clone,
) -> Vec<String> {
    let is_lacking = |word: &String| !designs.clone().into_iter().any(|one| has_label(one, word));
    lettering.labels_named().into_iter().filter(is_lacking).unique().collect()
}

/// The same for one design. With no numbering, nothing is known to be lacking.
fn lacking_on(lettering: &LetteringSettings, design: &Design) -> Vec<String> {
    design.die().map_or_else(Vec::new, |_| lacking(lettering, [design]))
}

/// Whether a face or another place of a design has the label that is written so.
fn has_label(design: &Design, word: &str) -> bool {
    let has = |die: &Die| die.label_set().read(word).is_ok_and(|x| die.labels().contains(&x));
    design.die().is_some_and(|die| has(die) || extreme(word, die.label_set()).is_some())
}

/// The sections whose `die` is this file or, failing that, the same die as it or its symbols make.
fn sections_of(sheet: &Sheet, source: &Source, design: &Design) -> Result<Vec<String>> {
    let (mut by_file, mut by_die) = (Vec::new(), Vec::new());
    let is_stock = matches!(source, Source::Name(_)) && design.problem().has(&[Need::Numbers]);
    for name in sheet.names().filter(|_| !is_stock) {
        let own: OwnDie = sheet.own(name)?;
        let Some(file) = own.die.clone() else { continue };
        let is_file =
            file.content().ok().is_some_and(|own| source.content().is_ok_and(|x| x == own));
        let loaded = piece(name, own, false).ok().map(|(design, _)| design);
        let both = loaded.as_ref().and_then(Design::die).zip(design.die());
        let is_same = both.map(|(own, die)| own.relations(die).contains(&Relation::Same));
        by_file.extend((is_file && is_same != Some(false)).then(|| name.to_owned()));
        by_die.extend((is_same == Some(true)).then(|| name.to_owned()));
    }
    Ok(if by_file.is_empty() { by_die } else { by_file })
}

/// What a set would call a die.
fn usual_name(design: &Design, numerals: Option<Numerals>) -> String {
    let labels = design.labels().unwrap_or_default();
    let all = |test: fn(&i64) -> bool| !labels.is_empty() && labels.iter().all(test);
    match design.shape().numbered_faces() {
        10 if numerals == Some(Numerals::Tens) || all(|label| label % 10 == 0) => "d00".into(),
        6 if all(|label| label.abs() <= 1) && labels.contains(&-1) => "fate".into(),
        faces => format!("d{faces}"),
    }
}
