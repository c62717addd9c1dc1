# Turns the runs that scripts/stage-report has flown into a table, with a row for each level.

def quantile($share): sort | .[(length - 1) * $share | round];
def to_places($places): pow(10; $places) as $scale | . * $scale | round / $scale;
def percent: "\(. * 100 | to_places(1))%";
def seconds: "\(. / 60 | to_places(1)) s";
def judged(shown; is_met): if is_met then shown else "\(shown) MISSED" end;

def named($name): .events[] | select(.event == $name);
def last_event: .events[-1];

# The ticks from each event that passes `is_start` to the next event.
def gaps(is_start):
  range(1; length) as $index | select(.[$index - 1] | is_start) | .[$index].tick - .[$index - 1].tick;

def empty_stretches: .events | map(select(.event | IN("quiet", "busy", "end"))) | gaps(.event == "quiet");

def still_scores:
  (first(named("boss_phase")).tick // empty) as $arrival
  | .events | map(select(.tick >= $arrival and (.event | IN("boss_phase", "score", "end"))))
  | gaps(true);

def row:
  map(select(.pilot == "human")) as $human
  | [$human[] | named("kill") | select(.thing == "enemy") | .screen | values] as $kills
  | (.[] | select(.pilot == "auto") | last_event.score) as $auto_score
  | [
      "`\(.[0].level)`",
      "\($human | map(select(last_event.outcome == "cleared")) | length) of \($human | length)",
      ([$human[] | named("hit")] | length / ($human | length) | to_places(1)),
      ($kills | map(.width) | quantile(0.5) | judged(percent; . >= 0.06)),
      ($kills | map(.x) | quantile(0.9) - quantile(0.1) | judged(percent; . >= 0.2)),
      ([$human[] | empty_stretches] | max // 0 | judged(seconds; . <= 4 * 60)),
      ([$human[] | still_scores] | max // 0 | judged(seconds; . < 10 * 60)),
      (map(select(.pilot | IN("corner", "roll", "no-steer")) | last_event.score)
        | max / $auto_score | judged(percent; . < 0.5))
    ]
  | "| \(map(tostring) | join(" | ")) |";

"| Level | Clears | Hits a run | Kill width | Kill spread | Longest lull | Longest boss stall | Cheap score |",
"|---|---|---|---|---|---|---|---|",
([inputs] | . as $runs | reduce .[].level as $level ([]; if index($level) then . else . + [$level] end)
  | .[] as $level | $runs | map(select(.level == $level)) | row)
