source [file dirname [info script]]/common.tcl

test "a button is pressed once, and held for as long as it is down" {
    each_frame input.read
    frames 2
    press space
    set fire [address input.FIRE_1]
    foreach pressed [list $fire 0 0] {
        frames 1
        expect_eq [list [byte input.pressed] [byte input.held]] [list $pressed $fire]
    }
    press m
    release space
    frames 1
    expect_eq [list [byte input.pressed] [byte input.held]] [lrepeat 2 [address input.FIRE_2]]
}

test "random numbers repeat with their seed, and spread evenly below a limit" {
    proc some {seed} {
        call random.seed hl $seed
        lmap count {1 2 3 4} {dict get [call random.next] hl}
    }
    expect_eq [some 5] [some 5]
    expect {[some 5] ne [some 6] && [llength [lsort -unique [some 0]]] == 4}
    for {set count 0} {$count < 1200} {incr count} {dict incr rolls [dict get [call random.below a 6] a]}
    expect_eq [lsort [dict keys $rolls]] {0 1 2 3 4 5}
    expect {[lindex [sorted [dict values $rolls]] 0] > 150}
}

test "a fade takes its time, and what is loaded in the dark stays dark" {
    set bright [colours]
    call fade.set_darkness a 3
    expect_eq [lrange [colours] 0 7] {000 400 040 440 004 404 044 444}
    set start [word frame.count]
    call fade.to_black a 3
    expect_eq [expr {[word frame.count] - $start}] 12
    call level.load hl levels.field
    expect_eq [lsort -unique [colours]] 000
    call fade.from_black a 1
    expect_eq [colours] $bright
}

test "the border shows the frame's load, and late frames are counted" {
    call frame.show_load a 5
    wait_for frame.wait
    expect_eq [vdpreg 7] 5
    frames 1
    expect_eq [list [vdpreg 7] [word frame.dropped]] {0 0}
    set start [word frame.count]
    call screen.fill a 1 de 0 b 0 c 212
    call screen.wait_for_command
    set late [expr {[word frame.count] - $start}]
    frames 2
    expect {$late > 1 && [word frame.dropped] == $late - 1}
}
