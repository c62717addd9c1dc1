# Compares the beats of a level that `new --song` wrote (the first file) with the song's true beats
# (the second, in seconds). It prints "pass" or "FAIL", and the figures behind that.

BEGIN {
    FS = " *[=#,] *"
    changes = 0
}

FNR == NR {
    if ($0 ~ /^\[/) table = $0
    if (table == "[[tempo_change]]" && $1 == "beat") start_beat[++changes] = $2
    if ($1 == "bpm") bpm[changes] = $2
    if ($1 == "music_offset") offset_beats = $2
    next
}

FNR == 1 {
    start_seconds[0] = offset_beats * 60 / bpm[0]
    for (i = 1; i <= changes; i++) {
        beats = start_beat[i] - start_beat[i - 1]
        start_seconds[i] = start_seconds[i - 1] + beats * 60 / bpm[i - 1]
    }
    part = 0
}

{
    while (part < changes && $1 >= start_seconds[part + 1]) part++
    level_beat[++count] = start_beat[part] + ($1 - start_seconds[part]) * bpm[part] / 60
    starts_bar[count] = $2
    seconds_a_beat[count] = 60 / bpm[part]
}

function abs(x) { return x < 0 ? -x : x }

END {
    # This is how many of the level's beats there are for each true one. The first and last tenths
    # are left out of it, because many songs slow down on their last chord.
    skipped = int(count / 10)
    ratio = (level_beat[count - skipped] - level_beat[1 + skipped]) / (count - 1 - 2 * skipped)
    multiple = ratio < 0.71 ? 0.5 : ratio > 1.41 ? 2 : 1
    tempo_error = 100 * abs(ratio / multiple - 1)

    # At half the tempo, every other true beat lies half way between two of the level's.
    step = multiple < 1 ? 0.5 : 1
    for (i = 1; i <= count; i++) {
        steps = level_beat[i] / step + 1000
        if (abs(steps - int(steps + 0.5)) * step * seconds_a_beat[i] <= 0.035) near++
        bars += starts_bar[i]
        if (starts_bar[i] && int(level_beat[i] + 1000.5) % (multiple < 1 ? 2 : 4) == 0) bars_found++
    }
    verdict = tempo_error <= 0.1 && near >= 0.9 * count ? "pass" : "FAIL"
    bar = !bars || verdict != "pass" ? "-" : bars_found >= 0.9 * bars ? "found" : "missed"
    printf "%s  %7.3f bpm, x%s, %2d changes, tempo off by %.3f%%, %3d%% of beats near, bar %s\n",
        verdict, bpm[0], multiple, changes, tempo_error, 100 * near / count, bar
}
