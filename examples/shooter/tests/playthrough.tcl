test -cold "the game can be won from power-on, with extra lives, and drops no frame" {
    start_game
    set_byte ship.lives ship.MOST_LIVES
    foreach name {reef canyon foundry} {
        if {$name ne "reef"} await_stage
        expect_eq [word level.current] [address levels.$name] "the level"
        set before [word frame.dropped]
        press space
        until {[ship_is leaves] || [byte ship.lives] == 0} fly
        expect_eq [expr {[signed_byte scroll.step] != 0}] [byte stage.now.loops] "the scrolling at the end of $name"
        release space left right up down
        wait_for page.fade_out
        expect_eq [byte stage.outcome] [address stage.WON] "the outcome of $name"
        expect_eq [expr {[word frame.dropped] - $before}] 0 "the number of frames dropped in $name"
    }
    wait_for page.ending
    step
    expect {[byte music.is_playing]}
    note "[score] points and [byte ship.lives] lives after [expr {round([machine_info time])}] s"
    press space
    wait_for page.title
    expect_eq [bytes score.best 5] [bytes score.digits 5] "the best score"
}
