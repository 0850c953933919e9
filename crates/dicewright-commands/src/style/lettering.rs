//! What `draw` and `model` write on the faces.

use dicewright_core::{Die, Labels, Setting};
use dicewright_make::{
    Adjustment, Art, Colour, D4Numbers, Font, Lettering, Logo, LogoInk, Mark, Numerals,
};
use itertools::Itertools;

use crate::error::{Error, Result};
use crate::flag::{settings, word};
use crate::source::Source;

settings! {
    /// What is written on the faces.
    LetteringSettings {
        /// A TTF or OTF font (default: Noto Sans Bold)
        font: Option<Source> = File("font", "FILE"),
        /// The weight of a variable font, such as 700 for bold
        weight: Option<f64> = Number("weight", "N"),
        /// Make every stroke this much wider
        thicken: Option<f64> = Number("thicken", "MM") within [0.0, 5.0],
        /// The height of the digits (default: as large as suits the face)
        height: Option<f64> = Number("height", "MM") within [1.0, 1000.0],
        /// Add this to the gap between characters; it may be negative
        spacing: Option<f64> = Number("spacing", "MM") within [-20.0, 20.0],
        /// Write one label in another font; repeatable
        label_fonts: Vec<(String, Source)> = LabelledFile("label-font", "LABEL=FILE"),
        /// Multiply the size of every label, or with LABEL=X, of one; repeatable
        scales: Vec<String> = Labels("scale", "X") within [0.1, 10.0],
        /// Turn every label counter-clockwise, or with LABEL=DEG, one; repeatable
        turns: Vec<String> = Labels("turn", "DEG"),
        /// Move every label right and up, in millimetres, or with LABEL=X,Y, one; repeatable
        shifts: Vec<String> = Labels("shift", "X,Y"),
        /// Write 0 to 9 as dished pips
        pips: bool = Switch("pips"),
        /// Write the numbers in Braille, as raised dots in a sunken panel
        braille: bool = Switch("braille"),
        /// Where a d4 is read: at the top corner, or along the bottom edge (default: corner)
        #[serde(with = "word")]
        d4_numbers: Option<D4Numbers> = Text("d4-numbers", "corner|edge") among [D4Numbers::ALL],
        /// What tells 6 from 9: dot, bar or none (default: dot)
        #[serde(with = "word")]
        mark: Option<Mark> = Text("mark", "MARK") among [Mark::ALL],
        /// Give one label a dot, a bar or none, whether or not it could be misread; repeatable
        label_marks: Vec<String> = Labels("label-mark", "LABEL=MARK") among [Mark::ALL],
        /// How labels are written: labels, or on a d10, 0-9 or 00-90 (default: labels)
        #[serde(with = "word")]
        numerals: Option<Numerals> = Text("numerals", "STYLE") among [Numerals::ALL],
        /// Put text in place of a number or a symbol; \n starts a new line; repeatable
        texts: Vec<String> = Labels("text", "LABEL=TEXT"),
        /// Put an SVG picture in place of a number or a symbol; any LABEL may be max or min; repeatable
        logos: Vec<(String, Source)> = LabelledFile("logo", "LABEL=FILE"),
        /// Name an SVG picture that a text can then hold as {NAME}; repeatable
        icons: Vec<(String, Source)> = LabelledFile("icon", "NAME=FILE"),
        /// Which paint of a logo is engraved: dark, light, or auto for light only on a dark page (default: auto)
        #[serde(with = "word")]
        logo_ink: Option<LogoInk> = Text("logo-ink", "INK") among [LogoInk::ALL],
        /// Size and place each logo by its page and not by its ink, so that a series matches
        logo_page: bool = Switch("logo-page"),
        /// The colour of the body, as in CSS
        #[serde(with = "word")]
        colour: Option<Colour> = Text("colour", "CSS"),
        /// The colour of the numbers, as in CSS
        #[serde(with = "word")]
        ink: Option<Colour> = Text("ink", "CSS"),
        /// Multiply the length along its axis of a d10, a bipyramid, a crystal, a shard or a coin
        stretch: Option<f64> = Number("stretch", "X") within [0.2, 5.0],
        /// Make the other hand of the numbering
        mirror: bool = Switch("mirror"),
        /// The heading of a picture, or the name in a 3MF file (default: the shape's name)
        title: Option<String> = Text("title", "TEXT"),
    }
}

impl LetteringSettings {
    pub(crate) fn read(&self, labels: &Labels) -> Result<Lettering> {
        let mut lettering = Lettering::default();
        if let Some(file) = &self.font {
            lettering.font = font(file)?;
        }
        if let Some(weight) = self.weight {
            lettering.font = lettering.font.with_weight(weight)?;
        }
        (lettering.pips, lettering.thicken) = (self.pips, self.thicken.unwrap_or_default());
        (lettering.height, lettering.spacing) = (self.height, self.spacing.unwrap_or_default());
        (lettering.braille, lettering.colour, lettering.ink) =
            (self.braille, self.colour, self.ink);
        for (name, file) in &self.icons {
            lettering.icons.insert(name.trim().to_lowercase(), self.logo(file)?);
        }
        lettering.d4_numbers = self.d4_numbers.unwrap_or_default();
        lettering.mark = self.mark.unwrap_or_default();
        lettering.numerals = self.numerals.unwrap_or_default();
        let mut replace = |word: &str, art: Art| match lettering.art.insert(labels.read(word)?, art)
        {
            Some(_) => Err(Error::new(format!(
                "{} is replaced twice; give it one {} or one {}",
                word.trim(),
                Setting::Text,
                Setting::Logo
            ))),
            None => Ok(()),
        };
        for entry in &self.texts {
            let (label, text) = entry.split_once('=').ok_or_else(|| {
                Error::new(format!(
                    "{} '{entry}' is not LABEL=TEXT, such as 20=CRIT",
                    Setting::Text
                ))
            })?;
            replace(label, Art::Text(text.replace("\\n", "\n")))?;
        }
        for (label, file) in &self.logos {
            replace(label, Art::Logo(self.logo(file)?))?;
        }
        self.adjust(&mut lettering, labels)?;
        Ok(lettering)
    }

    fn logo(&self, file: &Source) -> Result<Logo> {
        let logo = Logo::from_svg_with_ink(&file.bytes()?, self.logo_ink.unwrap_or_default());
        let logo = logo.map_err(|error| Error::within(file.title(), error))?;
        Ok(if self.logo_page { logo.with_page() } else { logo })
    }

    /// A die in the shape that it is made in.
    pub(crate) fn shaped(&self, die: Die) -> Result<Die> {
        let factor = self.stretch.filter(|&factor| factor != 1.0);
        Ok(factor.map(|factor| die.stretched(factor)).transpose()?.unwrap_or(die))
    }

    /// Writes `max` and `min` as a die's highest and lowest labels. What is said of a label by its
    /// own name wins over them.
    pub(crate) fn name_extremes(&mut self, labels: &Labels) {
        let extreme = |word: &str| extreme(word, labels);
        let label =
            |entry: &str| labels.read(entry.split_once('=').map_or(entry, |(word, _)| word)).ok();
        let replaced = self.texts.iter().chain(self.logos.iter().map(|logo| &logo.0));
        let replaced = replaced.filter_map(|entry| label(entry)).collect_vec();
        let is_free = |entry: &str| {
            entry.split('=').next().and_then(extreme).is_none_or(|x| !replaced.contains(&x))
        };
        self.texts.retain(|entry| is_free(entry));
        self.logos.retain(|logo| is_free(&logo.0));

        let Self { texts, label_marks, scales, turns, shifts, logos, label_fonts, .. } = self;
        let named = |entry: &str| {
            entry
                .split_once('=')
                .and_then(|(word, rest)| Some(format!("{}={rest}", extreme(word)?)))
        };
        for entries in [texts, label_marks, scales, turns, shifts] {
            entries.sort_by_key(|entry| named(entry).is_none());
            entries.iter_mut().for_each(|entry| *entry = named(entry).unwrap_or(entry.clone()));
        }
        for files in [logos, label_fonts] {
            files.sort_by_key(|(word, _)| extreme(word).is_none());
            files.iter_mut().for_each(|(word, _)| {
                *word = extreme(word).map_or(word.clone(), |x| x.to_string())
            });
        }
    }

    /// Drops what is said of each label that `keep` refuses.
    pub(crate) fn retain_labels(&mut self, mut keep: impl FnMut(&str) -> bool) {
        let Self { texts, label_marks, scales, turns, shifts, logos, label_fonts, .. } = self;
        for entries in [texts, label_marks, scales, turns, shifts] {
            entries.retain(|entry| entry.split_once('=').is_none_or(|(word, _)| keep(word)));
        }
        for files in [logos, label_fonts] {
            files.retain(|(word, _)| keep(word));
        }
    }

    /// Each label that it says something of, as it writes them.
    pub(crate) fn labels_named(&self) -> Vec<String> {
        let mut words = Vec::new();
        self.clone().retain_labels(|word| {
            words.push(word.trim().to_owned());
            true
        });
        words
    }

    fn adjust(&self, lettering: &mut Lettering, labels: &Labels) -> Result<()> {
        for (word, file) in &self.label_fonts {
            adjustment(lettering, labels, Some(word))?.font = Some(font(file)?);
        }
        for entry in &self.label_marks {
            let (word, mark) = entry.split_once('=').ok_or_else(|| {
                Error::new(format!("the mark '{entry}' is not LABEL=MARK, such as 8=dot"))
            })?;
            adjustment(lettering, labels, Some(word))?.mark = Some(mark.parse()?);
        }
        for entry in &self.scales {
            let (word, [scale]) = numbers(Setting::Scale, entry, "1.1")?;
            adjustment(lettering, labels, word)?.scale = Some(scale);
        }
        for entry in &self.turns {
            let (word, [turn]) = numbers(Setting::Turn, entry, "90")?;
            adjustment(lettering, labels, word)?.turn = Some(turn);
        }
        for entry in &self.shifts {
            let (word, shift) = numbers(Setting::Shift, entry, "0,0.5")?;
            adjustment(lettering, labels, word)?.shift = Some(shift);
        }
        Ok(())
    }
}

/// The label that `max` or `min` stands for. Symbols have no order.
pub(super) fn extreme(word: &str, labels: &Labels) -> Option<i64> {
    let numbers = Some(labels.values()).filter(|_| labels.symbols().is_none())?;
    match word.trim().to_lowercase().as_str() {
        "max" => numbers.last().copied(),
        "min" => numbers.first().copied(),
        _ => None,
    }
}

fn font(file: &Source) -> Result<Font> {
    Font::new(file.bytes()?.into_owned()).map_err(|error| Error::within(file.title(), error))
}

/// The changes to one label, or to all.
fn adjustment<'a>(
    lettering: &'a mut Lettering,
    labels: &Labels,
    word: Option<&str>,
) -> Result<&'a mut Adjustment> {
    let Some(word) = word else { return Ok(&mut lettering.adjustment) };
    Ok(lettering.adjustments.entry(labels.read(word)?).or_default())
}

/// Numbers with commas between, after an optional `LABEL=`.
fn numbers<'a, const N: usize>(
    setting: Setting,
    entry: &'a str,
    example: &str,
) -> Result<(Option<&'a str>, [f64; N])> {
    let (word, list) =
        entry.split_once('=').map_or((None, entry), |(word, list)| (Some(word), list));
    let values: Option<Vec<f64>> = list.split(',').map(|value| value.trim().parse().ok()).collect();
    let values = values.and_then(|values| values.try_into().ok()).ok_or_else(|| {
        Error::new(format!("{setting} '{entry}' cannot be read; write it as {example}, or for one label as 20={example}"))
    })?;
    Ok((word, values))
}
