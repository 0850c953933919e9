//! `set`: several dice in one style.

use dicewright_core::notation::choice;
use dicewright_core::{Die, Setting};
use dicewright_formats::{Design, Remarks};
use dicewright_make::model::{self, Format, Model};
use dicewright_make::{default_size, draw};
use itertools::{Itertools, izip};
use serde::{Deserialize, Serialize};

use crate::command_line::CommandLine;
use crate::error::{Error, Result};
use crate::flag::Settings;
use crate::load::{any_numbering, with_fairness};
use crate::report::file::FileReport;
use crate::report::set::{MadeSet, SetDie, SetReport};
use crate::style::lettering::LetteringSettings;
use crate::style::model::ModelSettings;
use crate::style::pieces::{self, BLANK, Contents, SetSettings};
use crate::style::{Appearance, Sheet, Style, lacking};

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
    copies: usize,
    design: Design,
    appearance: Appearance,
}

impl SetRequest {
    /// Makes every die, or none: an error names the die that failed.
    pub fn run(&self) -> Result<MadeSet> {
        let none = Style::default();
        let sheet = Sheet::read(self.style.as_ref().unwrap_or(&none))?;
        let settings = self.settings.clone().over(sheet.shared()?);
        let Formats { models: formats, sheets, designs } =
            formats(settings.formats.as_deref().unwrap_or_default())?;
        let mut pieces = self.pieces(&sheet, &settings)?;
        let remarks = Remarks { warnings: unused(&sheet, &pieces)?, ..Remarks::default() };
        let suffix =
            if pieces.iter().all(|piece| piece.appearance.model.blank) { BLANK } else { "" };
        // The plate is laid out for its first die.
        let note = pieces[0].appearance.model.slicer_note();
        pieces[0].design.remarks.notes.extend(note);
        let plan = |piece: &Piece| {
            piece.appearance.plan(&piece.design).map_err(|e| Error::within(&piece.name, e))
        };
        let plans: Vec<_> = pieces.iter().map(plan).try_collect()?;
        let models = models(&pieces, &plans)?;
        let title = self.lettering.title.clone().or(sheet.shared::<LetteringSettings>()?.title);
        let title = title.as_deref().unwrap_or("Dice");
        let every = pieces
            .iter()
            .enumerate()
            .flat_map(|(index, piece)| std::iter::repeat_n(index, piece.copies))
            .collect_vec();

        let (mut files, mut dice) = (Vec::new(), Vec::new());
        for (piece, model, (die, options)) in izip!(pieces, &models, &plans) {
            let within = |error| Error::within(&piece.name, error);
            files.extend(piece.files(model, &formats).map_err(within)?);
            let design = || (format!("{}.json", piece.name), piece.design.to_json().into_bytes());
            files.extend(designs.then(design));
            let replaced = options.lettering.art.keys().filter(|_| !options.blank);
            let replaced = replaced.map(|&label| die.label_set().word(label)).collect();
            let Piece { name, copies, design, .. } = piece;
            let report = FileReport::of_model(model, design.remarks);
            let words = die.labels().iter().sorted().map(|&x| die.label_set().word(x)).collect();
            dice.push(SetDie { name, die: design.title, copies, replaced, words, report });
        }
        let plates =
            model::plates(title, &every.iter().map(|&index| &models[index]).collect_vec())?;
        for (plate, number) in plates.into_iter().zip(1..) {
            let number = if number == 1 { String::new() } else { format!("-{number}") };
            files.push((format!("set{suffix}{number}.3mf"), plate));
        }
        files.push((format!("set{suffix}.png"), model::group_picture(&models)));
        let faces = every.iter().map(|&index| (&plans[index].0, &plans[index].1)).collect_vec();
        for format in sheets {
            let sheet = draw::faces(title, &faces, settings.paper.unwrap_or_default(), format)?;
            files.push((format!("set{suffix}.{format}"), sheet));
        }
        let names = files.iter().map(|file| file.0.clone()).collect_vec();
        if let Some(twice) = names.iter().duplicates().next() {
            return Err(Error::new(format!(
                "two dice would both be {twice}; rename one's section"
            )));
        }
        Ok(MadeSet { files, report: SetReport { folder: None, files: names, dice, remarks } })
    }

    /// One die of the set, just as the set has it.
    pub(crate) fn piece(&self, name: &str) -> Result<(Design, Appearance)> {
        let none = Style::default();
        let sheet = Sheet::read(self.style.as_ref().unwrap_or(&none))?;
        let alone = Self { dice: Some(name.into()), ..self.clone() };
        let piece = alone.pieces(&sheet, &self.settings.clone().over(sheet.shared()?))?.remove(0);
        Ok((piece.design, piece.appearance))
    }

    pub(crate) fn command_line(&self) -> CommandLine {
        let line = CommandLine::new("set").words(self.dice.clone());
        let line = line.words(self.style.iter().flat_map(Style::words)).settings(&self.settings);
        line.settings(&self.model).settings(&self.lettering).word("-o").word("dice")
    }

    fn pieces(&self, sheet: &Sheet, settings: &SetSettings) -> Result<Vec<Piece>> {
        let layouts = settings.layouts.as_deref().unwrap_or("shop");
        let layouts = choice("kind of layout", &["shop", "balanced"], layouts)?;
        let enlarge = settings.enlarge.unwrap_or(1.0);
        if !(0.1..=20.0).contains(&enlarge) {
            return Err(Error::new(format!(
                "a set cannot be enlarged {enlarge} times; give a factor from 0.1 to 20"
            )));
        }
        let flags = Appearance { model: self.model.clone(), lettering: self.lettering.clone() };
        let piece = |name: &str, copies: usize| -> Result<Piece> {
            let (design, size) = pieces::piece(name, sheet.own(name)?, layouts == "balanced")?;
            let design = with_fairness(design);
            let mut appearance =
                flags.clone().for_labels_of(&design).over_sheet(sheet, name, &design)?;
            // What is said of the whole set stretches those of its dice that have an axis.
            if design.shape().axis().is_none()
                && sheet.own::<LetteringSettings>(name)?.stretch.is_none()
            {
                appearance.lettering.stretch = None;
            }
            let shape = appearance.lettering.shaped(any_numbering(&design)?)?.shape().clone();
            let size = appearance.model.size.or(size).map_or_else(|| default_size(&shape), Ok)?;
            appearance.model.size = Some(size * enlarge);
            appearance.lettering.title = Some(
                appearance.lettering.title.map_or(name.into(), |title| format!("{title} {name}")),
            );
            Ok(Piece { name: name.into(), copies, design, appearance })
        };
        let list = self.dice.clone().or(sheet.shared::<Contents>()?.dice);
        let names = pieces::chosen(list.as_deref(), &sheet.names().collect_vec())?;
        let all = names
            .iter()
            .map(|(name, copies)| piece(name, *copies).map_err(|error| Error::within(name, error)));
        let all: Vec<Piece> = all.try_collect()?;

        if self.lettering.stretch.is_some()
            && all.iter().all(|piece| piece.appearance.lettering.stretch.is_none())
        {
            return Err(Error::new(format!(
                "no die of the set has an axis for {}",
                Setting::Stretch
            )));
        }
        match lacking(&self.lettering, all.iter().map(|piece| &piece.design)).first() {
            Some(word) => Err(Error::new(format!("no die of the set has the label '{word}'"))),
            None => Ok(all),
        }
    }
}

/// A warning for each part of a style that no die takes. A style may serve several sets.
fn unused(sheet: &Sheet, pieces: &[Piece]) -> Result<Vec<String>> {
    let sections = sheet.names().filter(|&name| pieces.iter().all(|piece| piece.name != name));
    let sections = sections
        .map(|name| format!("the style's section [{name}] is unused, as the set has no such die"));
    let designs = pieces.iter().map(|piece| &piece.design);
    let labels = lacking(&sheet.shared()?, designs).into_iter().map(|word| {
        format!("what the style says of the label '{word}' is unused, as no die of the set has it")
    });
    Ok(sections.chain(labels).collect())
}

/// What a set is written as.
struct Formats {
    models: Vec<Format>,
    /// Of all the faces.
    sheets: Vec<draw::Format>,
    /// Whether each die has a design file.
    designs: bool,
}

fn formats(list: &str) -> Result<Formats> {
    let words = list
        .split([',', ' '])
        .filter(|word| !word.is_empty())
        .map(|word| word.trim_start_matches('.'));
    let known = ["stl", "3mf", "glb", "obj", "png", "json", "svg", "pdf"];
    let words: Vec<&str> = words.map(|word| choice("format", &known, word)).try_collect()?;
    if words.contains(&"obj") && words.contains(&"png") {
        return Err(Error::new(
            "an obj's texture is the die's .png file; give only one of obj and png",
        ));
    }
    let designs = words.contains(&"json");
    let others = words.into_iter().unique().filter(|&word| word != "json");
    let (each, all): (Vec<_>, Vec<_>) = others.partition(|word| word.parse::<Format>().is_ok());
    Ok(Formats {
        models: each.into_iter().map(str::parse).try_collect()?,
        sheets: all.into_iter().map(str::parse).try_collect()?,
        designs,
    })
}

/// Each die's model for printing. A setting that is too large is blamed on the die with the least
/// room, so that the advice suits them all.
fn models(pieces: &[Piece], plans: &[(Die, model::Options)]) -> Result<Vec<Model>> {
    let (mut models, mut cramped) = (Vec::new(), Vec::new());
    for (Piece { name, .. }, (die, options)) in pieces.iter().zip(plans) {
        match model::model(die, options) {
            Ok(model) => models.push(model),
            Err(dicewright_make::Error::Cramped(cause, most)) => cramped.push((most, name, cause)),
            Err(error) => return Err(Error::within(name, error)),
        }
    }
    cramped.into_iter().min().map_or(Ok(models), |(_, name, cause)| Err(Error::within(name, cause)))
}

impl Piece {
    fn files(&self, model: &Model, formats: &[Format]) -> Result<Vec<(String, Vec<u8>)>> {
        let usual = [if model.inlay().is_some() { Format::ThreeMf } else { Format::Stl }];
        let stem = format!("{}{}", self.name, if self.appearance.model.blank { BLANK } else { "" });
        let mut files = Vec::new();
        for &format in if formats.is_empty() { &usual } else { formats } {
            let made = match format.is_for_play() {
                true => self.appearance.model(&self.design, true)?.write_as(&stem, format)?,
                false => model.write_as(&stem, format)?,
            };
            files.push((format!("{stem}.{format}"), made.bytes));
            files.extend(
                made.beside.into_iter().map(|(end, bytes)| (format!("{stem}.{end}"), bytes)),
            );
        }
        Ok(files)
    }
}
