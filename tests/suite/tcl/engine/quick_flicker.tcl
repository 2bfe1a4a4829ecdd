source [file dirname [info script]]/crowd.tcl

set ROW [concat {*}[lmap x {0 20 40 60 80 100 120 140 160 180 200} {list dot $x 53}]]

# Draws a crowd in frames that take so many cycles too long. It gives the sprites on its row in each of 60 frames.
proc overrun {all {excess 1000}} {
    crowd $all
    wait_for draw_crowd
    set start [cycles]
    wait_for frame.wait
    set OUTSIDE 2200
    set CHORE 29
    set_word chores [expr {(59736 + $excess - $OUTSIDE - ([cycles] - $start)) / $CHORE}]
    each_frame draw_crowd_late
    frames 3
    set_word frame.dropped 0
    lmap frame [lrepeat 60 {}] {
        wait_for draw_crowd
        lmap sprite [sprites] {if {[dict get $sprite y] < 0} continue; dict get $sprite x}
    }
}

test "a late frame catches up, and others give the last sprites their turn" {
    set shown [overrun $::ROW]
    expect_eq [word frame.dropped] 0
    set counts [lmap row $shown {llength $row}]
    expect_eq [lsort -integer -unique $counts] {8 11}
    set first_eight [concat {*}[lmap row $shown {lrange $row 0 7}]]
    expect_eq [llength [lsort -unique $first_eight]] 11
}

test "at most three frames in a row hurry" {
    set found 0
    foreach excess {2500 3000 3500 4000 4500 5000} {
        set_word chores 1
        set counts [lmap row [overrun $::ROW $excess] {llength $row}]
        incr found [string match "*11 11 11*" $counts]
        expect {![string match "*11 11 11 11*" $counts]}
    }
    expect {$found}
}

test "a frame that is on time never hurries" {
    crowd $::ROW
    for {set frame 0} {$frame < 30} {incr frame} {
        frames 1
        expect_eq [llength [lmap sprite [sprites] {if {[dict get $sprite y] < 0} continue}]] 8
    }
}

test "the VDP is never left to cut a layer or a sprite that does not flicker" {
    foreach all [list [linsert $::ROW 21 pair 230 53] [linsert $::ROW end steady 230 53]] {
        set_word chores 1
        foreach row [overrun $all] {expect {[llength $row] <= 8}}
        expect {[word frame.dropped] > 0}
    }
}
