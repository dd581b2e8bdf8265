//! What the top of the class report says. A student is an index into the results.

use std::collections::BTreeMap;

use crate::model::{Flag, Points, SubmissionResult, Verdict};
use crate::text::count;

const SCORE_BANDS: usize = 10;

/// Of every score in grades.csv. There are none until someone who handed in has a score.
pub struct Scores {
    pub mean: Points,
    pub median: Points,
    pub max: Points,
    /// Whom the figures count and leave out.
    pub coverage: String,
    /// Tenths of the maximum, and then full marks.
    pub bands: Vec<Band>,
}

pub struct Band {
    pub from: Points,
    pub description: String,
    pub students: Vec<usize>,
}

impl Scores {
    pub fn of(students: &[SubmissionResult]) -> Option<Self> {
        let mut scores: Vec<_> =
            students.iter().enumerate().filter_map(|(index, student)| Some((student.score?, index))).collect();
        scores.sort_unstable();
        let max = students.iter().find(|it| it.score.is_some() && it.verdict != Verdict::Missing)?.max_score;
        let edge = |band: usize| Points::round(max.value() * band as f64 / SCORE_BANDS as f64);
        let band = |band: usize| Band {
            from: edge(band),
            description: match band {
                SCORE_BANDS => "Full marks".to_owned(),
                _ => format!("Scores from {} to under {}", edge(band), edge(band + 1)),
            },
            students: Vec::new(),
        };
        let mut bands: Vec<_> = (0..=SCORE_BANDS).map(band).collect();
        for &(score, student) in &scores {
            let band = bands.iter().rposition(|band| band.from <= score).unwrap_or(0);
            bands[band].students.push(student);
        }
        let graded = scores.len();
        let mean = Points::round(scores.iter().map(|(score, _)| score.value()).sum::<f64>() / graded as f64);
        let median = Points::round((scores[(graded - 1) / 2].0.value() + scores[graded / 2].0.value()) / 2.0);
        let absent = scores.iter().filter(|(_, student)| students[*student].verdict == Verdict::Missing).count();
        let absent = if absent > 0 { format!(", including {absent} who handed in nothing") } else { String::new() };
        let left_out = match students.len() - graded {
            0 => String::new(),
            others => format!(" They leave out {} with no score.", count(others, "student")),
        };
        let coverage = format!("The figures count {}{absent}.{left_out}", count(graded, "student"));
        Some(Self { mean, median, max, coverage, bands })
    }

    pub fn largest_band(&self) -> usize {
        self.bands.iter().map(|band| band.students.len()).max().unwrap_or_default()
    }
}

/// Of those who have a score, best first. A hand-in with nothing to run has no verdict of its own.
pub fn by_verdict(students: &[SubmissionResult]) -> Vec<(Verdict, Vec<usize>)> {
    gather(students, |student| student.score.filter(|_| !student.had_nothing_to_run()).map(|_| student.verdict))
        .into_iter()
        .rev()
        .collect()
}

pub fn is_late(student: &SubmissionResult) -> bool {
    student.late_days > Some(0)
}

/// Students whose flags are the same.
pub struct Attention {
    pub flags: Vec<Flag>,
    pub students: Vec<usize>,
}

/// In the order of the class, but a reason that many share comes last.
pub fn needs_attention(students: &[SubmissionResult]) -> Vec<Attention> {
    let messages = |student: &SubmissionResult| {
        student.hand_in.reasons_for_attention().into_iter().map(|flag| flag.message).collect::<Vec<_>>()
    };
    let groups = gather(students, |student| Some(messages(student)).filter(|messages| !messages.is_empty()));
    let of =
        |group: Vec<usize>| Attention { flags: students[group[0]].hand_in.reasons_for_attention(), students: group };
    let mut groups: Vec<_> = groups.into_values().map(of).collect();
    groups.sort_by_key(|group| (group.students.len() > 3, group.students[0]));
    groups
}

/// Files each student under each of their keys.
fn gather<'a, Key: Ord, Keys: IntoIterator<Item = Key>>(
    students: &'a [SubmissionResult],
    keys: impl Fn(&'a SubmissionResult) -> Keys,
) -> BTreeMap<Key, Vec<usize>> {
    let mut gathered: BTreeMap<Key, Vec<usize>> = BTreeMap::new();
    for (index, student) in students.iter().enumerate() {
        for key in keys(student) {
            gathered.entry(key).or_default().push(index);
        }
    }
    gathered
}
