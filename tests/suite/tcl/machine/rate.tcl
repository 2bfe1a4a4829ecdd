# The VSYNCs and the game's frames in ten seconds, each for one second.
proc rates {} {
    set ::turns 0
    set watch [whenever input.read {incr ::turns}]
    set before [word frame.count]
    seconds 10
    debug remove_bp $watch
    list [expr {round(([word frame.count] - $before) / 10.0)}] [expr {round($::turns / 10.0)}]
}

test "the game runs at its rate, also with a frame that is nearly full" {
    expect_eq [byte screen.hertz] $::given(hertz)
    expect_eq [rates] [list $::given(hertz) $::given(fps)]
    set DELAY_CYCLES 30
    set_word main.load [expr {(3579545 / $::given(fps) - 16000) / $DELAY_CYCLES}]
    expect_eq [rates] [list $::given(hertz) $::given(fps)]
    expect_eq [word frame.dropped] 0
    set_word main.load [expr {(3579545 / $::given(fps) + 16000) / $DELAY_CYCLES}]
    expect {[lindex [rates] 1] < $::given(fps) && [word frame.dropped] > 100}
}

test "an animation keeps its time, and so does the song" {
    expect_eq [tcl::mathop::+ {*}[lmap step {0 3 6} {byte sprites.player.blink+$step}]] [expr {$::given(ticks) / 2}]
    expect_eq [expr {[byte song.rare.rate] ? 50 : 60}] $::given(hertz)
}

test "the machine gets its own rate back" {
    press esc
    seconds 2
    expect_eq [expr {[vdpreg 9] & 2 ? 50 : 60}] $::given(own)
}
