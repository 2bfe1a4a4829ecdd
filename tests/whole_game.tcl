# Counts the frames of play, and those that are dropped. A frame with a dialog, a load or a flip does not count.
proc count_frames {} {
    set ::played 0
    set ::dropped 0
    set ::was_dropped ""
    whenever dialog.show {set ::was_dropped ""}
    whenever level.draw {set ::was_dropped ""}
    whenever play.move_camera {
        incr ::played
        if {$::was_dropped ne ""} {incr ::dropped [expr {[word frame.dropped] - $::was_dropped}]}
        set ::was_dropped [word frame.dropped]
    }
}

test -cold "the game can be won with the keyboard, and drops no frame" {
    count_frames
    start_game
    cross_shore
    expect {[is_in cave]}
    cross_cave
    expect {[is_in tower]}
    climb_tower
    beat_boss
    note "[hearts] hearts are left after the boss"
    take_flame
    wait_for dialog.show 30
    expect_eq [current_scene] ending
    note "$::played frames of play, $::dropped dropped"
    expect_eq $::dropped 0 "the number of dropped frames"
    close_dialog
    expect {[string match "Gems found: [byte hero.gems]\nTHE END" [read_page]]}
    close_dialog
    await_menu
}
