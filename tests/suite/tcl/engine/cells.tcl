source [file dirname [info script]]/common.tcl

set cell $::given(cell)

# Makes the expected map show rows at a cell.
proc expect_at {column row rows} {
    set y [expr {$row * $::cell}]
    set x [expr {$column * $::cell}]
    foreach line $rows {
        lset ::given(map) $y [string replace [lindex $::given(map) $y] $x [expr {$x + [string length $line] - 1}] $line]
        incr y
    }
}

proc expect_ground {column row size} {
    expect_at $column $row [crop $::given(ground) {*}[lmap count [list $column $row $size $size] {expr {$count * $::cell}}]]
}

proc at {column row} {list de [expr {$column * $::cell + 3}] hl [expr {$row * $::cell + 5}]}

proc kind_at {column row} {dict get [call level.cell_at {*}[at $column $row]] a}

proc expect_level {} {
    call screen.wait_for_command
    call frame.show_now
    expect_view {*}[position camera.x]
}

test "a coin leaves the ground, and a door what is under it" {
    expect_eq [asks level.remove_cell {*}[at 0 0]] 0
    expect_eq [asks level.remove_cell de -5 hl 9000] 0
    call level.remove_block {*}[at 2 2]
    expect_ground 1 1 2
    expect_eq [kind_at 7 2] [address kind.DOOR]
    call level.remove_block {*}[at 7 1]
    expect_ground 6 1 2
    expect_at 6 1 $::given(coin)
    expect_level
    expect_eq [list [kind_at 1 1] [kind_at 7 2] [kind_at 6 1]] [list 0 0 [address kind.COIN]]
    expect_eq [asks level.remove_cell {*}[at 6 1]] 1
    expect_eq [asks level.remove_cell {*}[at 6 1]] 0
    expect_ground 6 1 1
    expect_level
}

test "a cell that changes out of sight spoils nothing, and is there when the camera comes" {
    set coin [call level.cell_at {*}[at 1 1]]
    foreach {x y} {528 16 32 272 608 448 -16 0} {
        call level.set_cell de $x hl $y a [dict get $coin a] bc [dict get $coin bc]
        if {$x > 0} {expect_at [expr {$x / $::cell}] [expr {$y / $::cell}] $::given(coin)}
    }
    expect_level
    foreach {x y} {384 0 384 268 0 200} {
        while {[position camera.x] ne [list $x $y]} {call camera.move_to de $x hl $y}
        expect_level
    }
}

test "animated tiles show each frame for its time" {
    each_frame level.animate
    frames 16
    foreach step {0 1 2 0} {
        foreach {column row} {11 1 12 1 11 2} {expect_at $column $row [lindex $::given(frames) $step]}
        expect_view 0 0
        frames 30
    }
    expect_eq [word frame.dropped] 0
}

test "animating keeps to its budget" {
    set_byte level.animation_budget 10
    for {set frame 0} {$frame < 40} {incr frame} {
        reg iff 0
        expect {[dict get [call level.animate] cycles] < 1500 + 100 * [address level.DRAWING_COST]}
    }
}

test "text and fills are the same across the ring's seams, and can be wiped off" {
    proc write {} {
        call screen.fill a 2 d 81 e 41 b 61 c 30
        set end [call text.print hl greeting d 91 e 51]
        expect_eq [list [dict get $end d] [dict get $end e]] {109 59}
        call text.number hl 407 b 4 d 110 e 51
        call screen.wait_for_command
        pixels 81 41 61 30
    }
    set_byte text.paper 4
    set plain [write]
    expect {[regexp {^2{61}$} [lindex $plain 0]] && [regexp {^2{10}[47]{18}2[47]{24}2{8}$} [lindex $plain 12]]}
    call camera.place de 160 hl 201
    call level.draw
    expect_rows [write] $plain "the text"
    call level.redraw d 81 e 41 b 61 c 30
    expect_level
}
