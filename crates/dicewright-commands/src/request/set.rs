//! `set`: several dice in one style.

use dicewright_core::internal::parse_choice;
use dicewright_make::default_size;
use dicewright_make::model::{self, Format, Model};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::lettering::LetteringSettings;
use super::model::ModelSettings;
use super::pieces::{self, Contents, SetSettings};
use crate::error::{Error, Result};
use crate::flag::Settings;
use crate::report::file::FileReport;
use crate::report::set::{MadeSet, SetDie, SetReport};
use crate::report::subject::Subject;
use crate::style::{Look, Sheet, Style};

/// Asks for a set of dice. The default is the seven usual dice, numbered as in the shops.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SetRequest {
    /// The names of sets and of dice, with commas between.
    pub dice: Option<String>,
    /// A style, over which the other fields win.
    pub style: Option<Style>,
    /// What holds for the set as a whole.
    pub settings: SetSettings,
    /// The body of every die.
    pub model: ModelSettings,
    /// What is written on every die.
    pub lettering: LetteringSettings,
}

/// A die that is ready to be made.
struct Piece {
    name: String,
    subject: Subject,
    look: Look,
}

impl SetRequest {
    /// Makes every die, or none: an error names the die that failed.
    pub fn run(&self) -> Result<MadeSet> {
        let none = Style::default();
        let sheet = Sheet::read(self.style.as_ref().unwrap_or(&none))?;
        let settings = self.settings.clone().over(sheet.shared()?);
        let words = settings
            .formats
            .iter()
            .flat_map(|list| list.split([',', ' ']))
            .filter(|word| !word.is_empty());
        let formats: Vec<Format> =
            words.map(|word| word.trim_start_matches('.').parse()).try_collect()?;
        let (mut files, mut models, mut dice) = (Vec::new(), Vec::new(), Vec::new());
        for mut piece in self.pieces(&sheet, &settings)? {
            // The plate is laid out for its first die.
            if dice.is_empty() {
                piece.subject.remarks.notes.extend(piece.look.model.slicer_note());
            }
            let model = piece
                .make(&formats, &mut files)
                .map_err(|error| Error::within(&piece.name, error))?;
            let report = FileReport::of_model(&model, piece.subject.remarks);
            dice.push(SetDie { name: piece.name, die: piece.subject.title, report });
            models.push(model);
        }
        let title = self.lettering.title.clone().or(sheet.shared::<LetteringSettings>()?.title);
        files.push(("set.3mf".into(), model::plate(title.as_deref().unwrap_or("Dice"), &models)));
        files.push(("set.png".into(), model::group_picture(&models)));
        let report = SetReport {
            folder: None,
            files: files.iter().map(|file| file.0.clone()).collect(),
            dice,
        };
        Ok(MadeSet { files, report })
    }

    fn pieces(&self, sheet: &Sheet, settings: &SetSettings) -> Result<Vec<Piece>> {
        let layouts = settings.layouts.as_deref().unwrap_or("shop");
        let layouts =
            parse_choice("kind of layout", &["shop", "balanced"], layouts).map_err(Error::new)?;
        let enlarge = settings.enlarge.unwrap_or(1.0);
        if !(0.1..=20.0).contains(&enlarge) {
            return Err(Error::new(format!(
                "a set cannot be enlarged {enlarge} times; give a factor from 0.1 to 20"
            )));
        }
        let flags = Look { model: self.model.clone(), lettering: self.lettering.clone() };
        let piece = |name: &str| -> Result<Piece> {
            let (request, size) = pieces::piece(name, sheet.own(name)?, layouts == "balanced")?;
            let subject = request.load()?;
            let mut look =
                flags.clone().for_labels_of(&subject).over_sheet(sheet, name, &subject)?;
            let size =
                look.model.size.or(size).map_or_else(|| default_size(subject.shape()), Ok)?;
            look.model.size = Some(size * enlarge);
            look.lettering.title =
                Some(look.lettering.title.map_or(name.into(), |title| format!("{title} {name}")));
            Ok(Piece { name: name.into(), subject, look })
        };
        let list = self.dice.clone().or(sheet.shared::<Contents>()?.dice);
        let names = pieces::chosen(list.as_deref(), &sheet.names().collect_vec())?;
        let all = names.iter().map(|name| piece(name).map_err(|error| Error::within(name, error)));
        let all: Vec<Piece> = all.try_collect()?;

        let mut lacking = None;
        self.lettering.clone().retain_labels(|word| {
            let is_had = all.iter().any(|piece| piece.subject.has_label(word));
            lacking = lacking.take().or((!is_had).then(|| word.to_owned()));
            is_had
        });
        match lacking {
            Some(word) => Err(Error::new(format!("no die of the set has the label '{word}'"))),
            None => Ok(all),
        }
    }
}

impl Piece {
    /// Its model for printing, after adding its files.
    fn make(&self, formats: &[Format], files: &mut Vec<(String, Vec<u8>)>) -> Result<Model> {
        let model = self.look.model(&self.subject, false)?;
        let usual = [if model.inlay().is_some() { Format::ThreeMf } else { Format::Stl }];
        for &format in if formats.is_empty() { &usual } else { formats }.iter().unique() {
            let bytes = match format {
                Format::Glb => self.look.model(&self.subject, true)?.write(format)?,
                _ => model.write(format)?,
            };
            files.push((format!("{}.{format}", self.name), bytes));
        }
        Ok(model)
    }
}
