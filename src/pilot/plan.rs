//! Works backwards from the end of a stretch of ticks to find every state from which it can be
//! flown without a hit. This is what sees a dead end long before it is in sight.

use std::rc::Rc;

use glam::IVec2;

use super::cells::Cells;
use super::hazards::Clear;

/// The places from which the rest can be survived, by team and then by the ship's `swap_wait`.
pub type Viable = [Vec<Rc<Cells>>; 2];

/// The ship, as far as a plan knows it.
#[derive(Clone, Copy, Debug)]
pub struct State {
    pub cell: IVec2,
    pub side: usize,
    pub swap_wait: usize,
}

#[derive(Clone, Default)]
pub struct Plan {
    /// The tick that it starts from.
    pub first: u32,
    /// For the tick after `first`, and each that follows.
    pub clear: Vec<Clear>,
    /// For `first` itself and each that follows, as far as can be survived.
    viable: Vec<Viable>,
}

impl Plan {
    /// Plans for all of `clear`, ending in `goal` if that can be reached from `start`; failing that,
    /// for as long as possible.
    pub fn new(
        first: u32,
        clear: Vec<Clear>,
        goal: Option<&Viable>,
        start: State,
        cooldown: usize,
    ) -> Self {
        let all = Rc::new(Cells::ALL);
        let anywhere: Viable = [vec![all.clone(); cooldown + 1], vec![all; cooldown + 1]];
        let attempt = |ticks: usize, goal: &Viable| {
            let viable = backwards(&clear[..ticks], goal);
            viable[0][start.side][start.swap_wait].contains(start.cell).then_some(viable)
        };
        let viable = goal
            .and_then(|goal| attempt(clear.len(), goal))
            .or_else(|| attempt(clear.len(), &anywhere));
        let viable = viable.unwrap_or_else(|| {
            let lengths: Vec<usize> = (1..clear.len()).collect();
            let longest = lengths.partition_point(|ticks| attempt(*ticks, &anywhere).is_some());
            backwards(&clear[..longest], &anywhere)
        });
        Self { first, clear, viable }
    }

    /// The last tick that it knows a way to.
    pub fn last(&self) -> u32 {
        self.first + self.viable.len().saturating_sub(1) as u32
    }

    pub fn viable_at(&self, tick: u32) -> Option<&Viable> {
        self.viable.get(tick.checked_sub(self.first)? as usize)
    }

    /// From the tick after `tick`.
    pub fn clear_after(&self, tick: u32) -> &[Clear] {
        self.clear.get((tick - self.first) as usize..).unwrap_or_default()
    }

    pub fn allows(&self, tick: u32, state: State) -> bool {
        self.viable_at(tick)
            .is_some_and(|viable| viable[state.side][state.swap_wait].contains(state.cell))
    }
}

fn backwards(clear: &[Clear], goal: &Viable) -> Vec<Viable> {
    let mut viable = vec![goal.clone()];
    for clear in clear.iter().rev() {
        viable.push(one_tick_earlier(&viable[viable.len() - 1], clear));
    }
    viable.reverse();
    viable
}

fn one_tick_earlier(after: &Viable, clear: &Clear) -> Viable {
    // Where the tick can start, to end in each of the later sets. Both its ends must be clear.
    let starts = [0, 1].map(|side| {
        let mut starts: Vec<Rc<Cells>> = Vec::with_capacity(after[side].len());
        for (wait, ends) in after[side].iter().enumerate() {
            let found = match starts.last() {
                Some(same) if Rc::ptr_eq(ends, &after[side][wait - 1]) => same.clone(),
                other => {
                    shared(ends.and(&clear[side]).grown().and(&clear[side]), [other, Some(ends)])
                }
            };
            starts.push(found);
        }
        starts
    });
    [0, 1].map(|side| {
        let (stay, swap) = (&starts[side], &starts[1 - side][starts[side].len() - 1]);
        let ready = shared(stay[0].or(swap), [Some(&stay[0]), Some(swap)]);
        // The wait falls by one before a swap is looked at, so a wait of 1 is as good as none.
        (0..stay.len())
            .map(|wait| if wait <= 1 { &ready } else { &stay[wait - 1] }.clone())
            .collect()
    })
}

fn shared(cells: Cells, known: [Option<&Rc<Cells>>; 2]) -> Rc<Cells> {
    known
        .into_iter()
        .flatten()
        .find(|known| ***known == cells)
        .cloned()
        .unwrap_or_else(|| Rc::new(cells))
}
