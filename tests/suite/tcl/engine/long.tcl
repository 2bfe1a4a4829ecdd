source [file dirname [info script]]/common.tcl

set cell [address level.CELL_SIZE]

proc expect_shown {} {
    call screen.wait_for_command
    call frame.show_now
    lassign [position camera.x] x y
    set size [list [expr {min(240, [string length [lindex $::given(map) 0]] - 8)}] [expr {min(212, [llength $::given(map)])}]]
    expect_rows [string map {8 0} [pixels 8 0 {*}$size]] [crop $::given(map) [expr {$x + 8}] $y {*}$size] "the view at ($x, $y)"
}

test "it scrolls across the 256th cell, and stops at the end" {
    set is_wide [expr {[word level.columns] == 512}]
    set middle [expr {256 * $::cell - 300}]
    call camera.place de [expr {$middle * $is_wide}] hl [expr {$middle * !$is_wide}]
    call level.draw
    for {set at $middle} {$at < $middle + 400} {incr at 4} {
        call camera.move_to de [expr {$is_wide ? ([asks_smooth] ? $at : $at & ~255) : 0}] hl [expr {$at * !$is_wide}]
        if {$at % 40 < 4} expect_shown
    }
    call camera.place de 9999 hl 9999
    call level.draw
    expect_shown
    expect {[word camera.[expr {$is_wide ? "x" : "y"}]] >= 512 * $::cell - 256}
}

proc asks_smooth {} {expr {!([dict get [call camera.is_smooth] f] & 0x40)}}

test "cells at the far end are found, removed and animated" {
    lassign [expr {[word level.columns] == 512 ? {490 0} : {0 490}}] column row
    set coin [list de [expr {($column + 2) * $::cell}] hl [expr {($row + 2) * $::cell}]]
    set block [call level.find_block {*}$coin]
    expect_eq [lmap register {de hl b c} {dict get $block $register}] [list [expr {($column + 1) * $::cell}] [expr {($row + 1) * $::cell}] 2 2]
    expect_eq [asks level.remove_cell {*}$coin] 1
    expect_eq [dict get [call level.cell_at {*}$coin] a] 0
    if {!$column} return
    set x [expr {501 * $::cell}]
    call camera.place de [expr {$x - 100}] hl 0
    call level.draw
    each_frame level.animate
    frames 45
    set shown [pixels [expr {$x - [word camera.x]}] $::cell $::cell $::cell]
    expect_rows [string map {8 0} $shown] $::given(frame) "the animated cell"
}
