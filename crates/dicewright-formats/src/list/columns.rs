//! A table's header, which lets its columns come in any order and with others among them.

use itertools::Itertools;

/// Which cells of each row make up a line of a list.
pub(super) struct Columns {
    separator: char,
    /// The face or vertex, its label if there is one, and then its members.
    order: Vec<usize>,
    /// Where cells past the end of the header start, if they are members too.
    overflow: Option<usize>,
}

impl Columns {
    /// The layout that a line announces, if it titles both the row's subject and its members.
    pub(super) fn from_header(line: &str) -> Option<Self> {
        let separator = ['\t', ';', ','].into_iter().find(|&c| line.contains(c))?;
        let mut titles = cells(line, separator).into_iter().map(title).collect_vec();
        // A title such as "Neighbors" stands for the untitled columns after it.
        for at in 1..titles.len() {
            if titles[at] == (String::new(), None) {
                titles[at] = titles[at - 1].clone();
            }
        }
        let is_member = |(word, number): &(String, Option<u32>)| {
            let counted = ["n", "face", "corner", "vertex"].contains(&word.as_str());
            word.starts_with("neighbo")
                || word.starts_with("adjacent")
                || (counted && number.is_some())
        };
        let column = |words: &[&str]| {
            titles
                .iter()
                .position(|(word, number)| number.is_none() && words.contains(&word.as_str()))
        };
        let subject = [column(&["face", "name", "vertex"]), column(&["label", "number", "value"])];
        let subject = subject.into_iter().flatten().collect_vec();
        let members =
            titles.iter().positions(is_member).sorted_by_key(|&at| titles[at].1).collect_vec();
        let overflow = members.contains(&(titles.len() - 1)).then_some(titles.len());
        (!subject.is_empty() && !members.is_empty()).then(|| Self {
            separator,
            order: [subject, members].concat(),
            overflow,
        })
    }

    /// The cells of a line that matter, in the order of a typed list.
    pub(super) fn pick<'a>(&self, line: &'a str) -> Vec<&'a str> {
        let cells = cells(line, self.separator);
        let order =
            self.order.iter().copied().chain(self.overflow.unwrap_or(cells.len())..cells.len());
        order.filter_map(|at| cells.get(at).copied()).collect()
    }
}

fn cells(line: &str, separator: char) -> Vec<&str> {
    let mut quoted = false;
    let ends_cell = |c: char| {
        quoted ^= c == '"';
        c == separator && !quoted
    };
    line.split(ends_cell).collect()
}

/// The letters of a title in lower case, and its number.
fn title(cell: &str) -> (String, Option<u32>) {
    let letters = cell.matches(char::is_alphabetic).collect::<String>().to_lowercase();
    (letters, cell.matches(char::is_numeric).collect::<String>().parse().ok())
}
