//! Tasks that share a resource.

use super::prelude::*;

/// At no time do the running tasks use more than `limit`. Durations are positive, and uses are
/// not negative.
///
/// Time-table reasoning: a task is sure to run from its latest start to its earliest end, and no
/// other task may overlap a stretch where these sure parts leave too little.
pub struct Cumulative {
    /// A start, a duration and a use for each task.
    vars: Vec<Var>,
    limit: i64,
}

/// A task at its shortest and most frugal.
#[derive(Clone, Copy)]
struct Task {
    start: Var,
    earliest: i128,
    latest: i128,
    duration: i128,
    usage: i128,
}

/// A stretch of time, up to but without `to`, in which the sure parts use the same amount.
struct Stretch {
    from: i128,
    to: i128,
    usage: i128,
}

impl Cumulative {
    pub fn new(vars: Vec<Var>, limit: i64) -> Cumulative {
        Cumulative { vars, limit }
    }

    fn avoid_peaks(&self, space: &mut Space, task: Task, profile: &[Stretch]) -> Narrowed {
        let is_blocked = |stretch: &&Stretch| {
            let is_own = task.latest <= stretch.from && stretch.to <= task.earliest + task.duration;
            !is_own && stretch.usage + task.usage > self.limit.into()
        };
        let overlaps = |start: i128, stretch: &Stretch| {
            start < stretch.to && stretch.from < start + task.duration
        };
        let (mut earliest, mut latest) = (task.earliest, task.latest);
        for stretch in profile.iter().filter(is_blocked) {
            if overlaps(earliest, stretch) {
                earliest = stretch.to;
            }
        }
        for stretch in profile.iter().rev().filter(is_blocked) {
            if overlaps(latest, stretch) {
                latest = stretch.from - task.duration;
            }
        }
        space.keep_between(task.start, earliest, latest)
    }
}

fn profile(tasks: &[Task]) -> Vec<Stretch> {
    let mut changes = Vec::new();
    for task in tasks {
        let earliest_end = task.earliest + task.duration;
        if task.latest < earliest_end {
            changes.extend([(task.latest, task.usage), (earliest_end, -task.usage)]);
        }
    }
    changes.sort_unstable();
    let mut usage = 0;
    let stretches = changes.windows(2).map(|pair| {
        usage += pair[0].1;
        let (from, to) = (pair[0].0, pair[1].0);
        Stretch { from, to, usage }
    });
    stretches.filter(|it| it.from < it.to && it.usage > 0).collect()
}

impl Propagator for Cumulative {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn watch(&self) -> Watch {
        Watch::Bounds
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status> {
        let mut tasks = Vec::with_capacity(self.vars.len() / 3);
        for &[start, duration, usage] in self.vars.as_chunks().0 {
            space.at_least(duration, 1)?;
            space.keep_between(usage, 0, self.limit.into())?;
            tasks.push(Task {
                start,
                earliest: space.min(start).into(),
                latest: space.max(start).into(),
                duration: space.min(duration).into(),
                usage: space.min(usage).into(),
            });
        }
        let profile = profile(&tasks);
        require(profile.iter().all(|it| it.usage <= self.limit.into()))?;
        for task in tasks.into_iter().filter(|task| task.earliest < task.latest) {
            self.avoid_peaks(space, task, &profile)?;
        }
        Ok(Status::Active)
    }

    fn goal(&self, terms: &mut Terms) -> Option<Cell> {
        let mut tasks = Vec::new();
        for task in self.vars.as_chunks::<3>().0 {
            let [start, duration, usage] = task.map(|var| terms.var(var));
            let (end, name) = (terms.heap.new_var(), terms.heap.new_var());
            tasks.push(terms.term("task", &[start, duration, end, usage, name]));
        }
        let limit = terms.term("limit", &[Cell::int(self.limit)]);
        let args = [terms.heap.list(&tasks), terms.heap.list(&[limit])];
        Some(terms.term("cumulative", &args))
    }
}
