source [file dirname [info script]]/sliding.tcl

set cell $::given(cell)

proc expect_at {x y rows} {
    foreach line $rows {
        lset ::given(map) $y [string replace [lindex $::given(map) $y] $x [expr {$x + [string length $line] - 1}] $line]
        incr y
    }
}

# Calls a routine between two frames that are not compared.
proc change {args} {
    frames 2
    set result [call {*}$args]
    call screen.wait_for_command
    return $result
}

test "a cell that changes is right wherever the camera then goes" {
    call bar.show
    start_sliding 150 200
    set coin [call level.cell_at de $::cell hl $::cell]
    set_byte camera.top_speed 2
    for {set try 0} {$try < 14} {incr try} {
        lassign [position camera.x] left top
        foreach across [list -24 -8 7 24 [random 256] 232 247 264 280] {
            set x [expr {($left + $across) / $::cell * $::cell}]
            set y [expr {($top + [random 220] - 12) / $::cell * $::cell}]
            change level.set_cell de $x hl $y a [dict get $coin a] bc [dict get $coin bc]
            expect_at $x $y $::given(coin)
        }
        travel [expr {130 + [random 60]}] [expr {190 + [random 20]}]
    }
}

test "cells that change and fills that are drawn while the far page is at work" {
    call bar.show
    start_sliding 150 150
    set coin [call level.cell_at de $::cell hl $::cell]
    for {set try 0} {$try < 60} {incr try} {
        set_byte camera.top_speed [expr {1 + [random 2]}]
        put target [expr {120 + [random 80]}] [expr {140 + [random 30]}]
        frames [expr {1 + [random 6]}]
        wait_for frame.wait
        lassign [position camera.x] left top
        set x [expr {($left + [random 320] - 32) / $::cell * $::cell}]
        set y [expr {($top + [random 240] - 24) / $::cell * $::cell}]
        call level.set_cell de $x hl $y a [dict get $coin a] bc [dict get $coin bc]
        expect_at $x $y $::given(coin)
        lassign [position camera.x] left top
        lassign [list [expr {8 + [random 200]}] [random 180] [expr {1 + [random 40]}] [expr {1 + [random 12]}]] x y width height
        call screen.fill a 5 d $x e $y b $width c $height
        call level.redraw d $x e $y b $width c $height
        frames 4
        lassign [position camera.x] left top
        travel [expr {$left + [random 9] - 4}] $top
    }
    foreach x {60 260} {travel $x 155}
}

test "text and fills scroll with the level, and can be wiped off" {
    call bar.show
    start_sliding 300 201
    travel 309 201
    set_byte text.paper 4
    change screen.fill a 2 d 41 e 41 b 171 c 30
    change text.print hl greeting d 91 e 51
    set written [pixels 41 41 171 30]
    expect_eq [lindex $written 0] [string repeat 2 171]
    expect_eq [string map {7 4} [lindex $written 12]] [string repeat 2 50][string repeat 4 18][string repeat 2 103]
    set plain $::given(map)
    expect_at 350 242 $written
    foreach x {341 285 309} {travel $x 201}
    change level.redraw d 41 e 41 b 171 c 30
    set ::given(map) $plain
    foreach x {341 285} {travel $x 205}

    change screen.fill a 5 d 0 e 100 b 0 c 3
    expect_at 285 305 [lrepeat 3 [string repeat 5 256]]
    foreach x {286 283} {travel $x 205}
    change screen.fill a 5 d 2 e 193 b 3 c 1
    expect_eq [lindex [pixels 0 193 6 1] 0] 225553
}

test "animated tiles show each frame on both pages" {
    start_sliding 0 0
    set_byte camera.top_speed 7
    foreach step {0 1 2 0} {
        frames 20
        for {set tick 0} {$tick < 30} {incr tick} {call level.animate}
        call screen.wait_for_command
        foreach {column row} {11 1 12 1 11 2} {
            expect_at [expr {$column * $::cell}] [expr {$row * $::cell}] [lindex $::given(frames) $step]
        }
        foreach x {44 -8} {travel $x 0}
    }
}

test "sprites line up with the level" {
    start_sliding 100 50
    each_frame draw_crowd
    debug write_block memory [address crowd] [binary format s6 [list 200 90 [address sprites.dot] 0 0 0]]
    for {set x 100} {$x < 120} {incr x} {
        frames 2
        call camera.move_to de $x hl 50
        call draw_crowd
        frames 3
        set sprite [lindex [sprites] 0]
        expect_eq [list [dict get $sprite x] [dict get $sprite y]] [list [expr {200 - $x}] 40]
    }
}

test "after a level is loaded, the last picture stays and can be drawn on" {
    call bar.show
    start_sliding 300 201
    travel 309 201
    set_word each_frame 0
    set before [pixels 0 0 256 192]
    change level.load hl levels.field
    change bar.hide
    change screen.fill a 5 d 0 e 50 b 0 c 20
    set filled [lrepeat 20 00000000[string repeat 5 240]00000000]
    expect_rows [pixels 0 0 256 192] [lreplace $before 50 69 {*}$filled] "the picture"
}

test "loading, the BIOS, a command of the game's own and a picture without scrolling leave it working" {
    call bar.show
    start_sliding 100 50
    travel 105 50
    debug write_block memory [address scratch] [binary format s6c3 {0 0 0 852 256 4} {0 0 0x80}]
    change screen.run_command hl scratch
    change bios.invoke ix bios.KILBUF
    travel 125 55
    frames 2
    call level.load hl levels.field
    call screen.clear
    expect_eq [vdpreg 18] 0
    start_sliding 300 0
    travel 280 9
    change bar.hide
    travel 300 20
}
