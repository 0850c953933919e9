//! Where a shape or a die comes from.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;
use std::path::PathBuf;

use dicewright_core::{Die, Shape, catalogue, notation};
use dicewright_formats::{self as formats, MAX_BYTES, ReadOptions, label_warnings};
use serde::{Deserialize, Serialize};

use super::command_line::Words;
use crate::builtin;
use crate::error::{Error, Result};
use crate::report::{Remarks, Subject};

/// A name or a file. In JSON it is `{"name": "d20"}`, `{"bytes": {...}}` or `{"design": {...}}`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Source {
    /// A catalogue shape or a built-in die.
    Name(String),
    /// The content of a file. Its name is only shown.
    Bytes { name: String, bytes: Vec<u8> },
    /// A design file's document.
    Design(serde_json::Value),
    /// A file on this machine, or `-` for standard input. Only the command line can give one.
    #[serde(skip)]
    Path(PathBuf),
}

/// A shape, and perhaps a numbering of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DieRequest {
    pub(crate) source: Source,
    /// Labels in face order, in place of any that the source has.
    pub(crate) numbers: Option<String>,
    /// How many faces a doubtful mesh has.
    pub(crate) faces: Option<usize>,
}

/// What stands for it on a command line.
impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) | Self::Bytes { name, .. } => name.fmt(f),
            Self::Design(_) => "design.json".fmt(f),
            Self::Path(path) => path.display().fmt(f),
        }
    }
}

impl Source {
    /// What a word on the command line stands for. A name wins over a file that is called the same.
    pub(crate) fn from_word(word: PathBuf) -> Self {
        let Some(text) = word.to_str() else { return Self::Path(word) };
        let is_name =
            || catalogue::shape(text).is_ok() || matches!(builtin::named(text), Ok(Some(_)));
        let looks_like_file = text == "-" || text.contains(['.', '/', '\\']);
        if looks_like_file || (word.exists() && !is_name()) {
            return Self::Path(word);
        }
        Self::Name(text.into())
    }

    /// What a report calls it.
    pub(super) fn title(&self) -> String {
        match self {
            Self::Path(path) if path.as_os_str() == "-" => "standard input".into(),
            _ => self.to_string().replace(char::is_control, " "),
        }
    }

    /// The content of a file.
    pub(super) fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        let path = match self {
            Self::Name(name) => return Err(Error::new(format!("'{name}' is a name; give a file"))),
            Self::Bytes { bytes, .. } => return Ok(bytes.into()),
            Self::Design(document) => return Ok(serde_json::to_vec(document)?.into()),
            Self::Path(path) => path,
        };
        let failed = |cause| formats::Error::Read { path: path.clone(), cause };
        let stream: Box<dyn Read> = match path.as_os_str() == "-" {
            true => Box::new(std::io::stdin()),
            false => Box::new(std::fs::File::open(path).map_err(failed)?),
        };
        let mut bytes = Vec::new();
        stream.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
        if bytes.len() > MAX_BYTES {
            let limit = format!("the file is past the limit of {} MB", MAX_BYTES / 1_000_000);
            return Err(Error::within(self.title(), limit));
        }
        Ok(bytes.into())
    }

    pub(super) fn load(&self, faces: Option<usize>) -> Result<Subject> {
        let (name, options) = (self.to_string(), ReadOptions::default().with_faces(faces));
        let loaded = match self {
            Self::Name(name) => return by_name(name, faces),
            Self::Path(_) if name == "-" => formats::read_stream(&name, std::io::stdin(), &options),
            Self::Path(path) => formats::read_path(path, &options),
            _ => formats::read_bytes(&name, &self.bytes()?, &options),
        };
        let loaded = loaded.map_err(|error| match error {
            formats::Error::Read { .. } => error.into(),
            _ => Error::within(self.title(), error),
        })?;
        Ok(Subject {
            title: self.title(),
            shape: loaded.shape,
            labels: loaded.labels,
            handedness_given: loaded.handedness_given,
            remarks: Remarks { notes: loaded.notes, warnings: loaded.warnings },
        })
    }
}

fn by_name(name: &str, faces: Option<usize>) -> Result<Subject> {
    let subject = match builtin::named(name)? {
        Some(die) => Subject {
            title: die.name,
            labels: Some(die.labels.to_vec()),
            ..Subject::blank(catalogue::shape(die.shape)?)
        },
        None => Subject { title: builtin::plain(name), ..Subject::blank(catalogue::shape(name)?) },
    };
    match (faces, subject.shape.face_count()) {
        (Some(wanted), count) if wanted != count => Err(Error::new(format!(
            "{name} has {count} faces, not {wanted}; drop --faces, which is for meshes"
        ))),
        _ => Ok(subject),
    }
}

impl DieRequest {
    pub(crate) fn new(source: Source) -> Self {
        Self { source, numbers: None, faces: None }
    }

    /// Its shape. The atlas is never read for this.
    pub(super) fn shape(&self) -> Result<Subject> {
        let Source::Name(name) = &self.source else { return self.load() };
        let name = builtin::plain(name);
        let name = name.strip_prefix(builtin::BALANCED).unwrap_or(&name);
        let mut subject = by_name(name, self.faces)?.with_fairness();
        subject.remarks.notes.extend(rounder_shape(name, &subject.shape));
        Ok(subject)
    }

    /// Its shape, and its labels if it has any.
    pub(crate) fn load(&self) -> Result<Subject> {
        let subject = self.source.load(self.faces)?.with_fairness();
        match &self.numbers {
            Some(numbers) => numbered(subject, numbers),
            None => Ok(subject),
        }
    }

    pub(crate) fn die(&self) -> Result<(Subject, Die)> {
        let subject = self.load()?;
        let die = subject.die()?;
        Ok((subject, die))
    }

    pub(super) fn write(&self, words: &mut Words) {
        words.word(&self.source).flag("--numbers", &self.numbers).flag("--faces", self.faces);
    }
}

pub(super) fn numbered(mut subject: Subject, numbers: &str) -> Result<Subject> {
    let labels = notation::labels(numbers).map_err(|error| Error::within("--numbers", error))?;
    let old_warnings = subject.labels.as_deref().map(label_warnings).unwrap_or_default();
    subject.remarks.warnings.retain(|warning| !old_warnings.contains(warning));
    subject.remarks.warnings.extend(label_warnings(&labels));
    Ok(Subject { labels: Some(labels), ..subject })
}

/// A large `dN` is two cones of thin faces, which is seldom what was meant.
fn rounder_shape(name: &str, shape: &Shape) -> Option<String> {
    let faces = shape.face_count();
    let is_two_cones = name == format!("d{faces}") && builtin::alias(shape.name()).is_none();
    (is_two_cones && (32..=240).contains(&faces)).then(|| {
        format!(
            "{name} is {}, which is fair but has very narrow faces; for a rounded die, use sphere-{faces}",
            shape.name()
        )
    })
}
