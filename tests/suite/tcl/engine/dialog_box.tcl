source [file dirname [info script]]/talking.tcl

proc sprite_lines {} {sorted [lmap sprite [sprites] {dict get $sprite y}]}

proc expect_box {y} {
    set_byte dialog.y $y
    each_frame talk
    await_page
    frames 2
    expect_eq [pixels 16 $y 224 1] [string repeat 1 224] "the rim"
    expect_eq [pixels 16 [expr {$y + 20}] 224 1] 11[string repeat 4 220]11 "the paper"
}

proc close_box {} {
    tap esc
    outcome
    frames 3
}

test "over a level, wherever the camera is" {
    call bar.show
    foreach {x y top} {0 0 136  261 77 8  299 250 61} {
        call camera.place de $x hl $y
        call level.draw
        lassign [position camera.x] x y
        set lines [list [expr {$top - 16}] [expr {$top - 15}] [expr {$top + 47}] [expr {$top + 48}]]
        set records [lmap line $lines {list [expr {$x + 100}] [expr {$y + $line}] [address sprites.dot]}]
        debug write_block memory [address crowd] [binary format s* [concat {*}$records 0 0 0]]
        each_frame draw_crowd
        frames 4
        set before [list [pixels] [sprite_lines]]
        expect_box $top
        expect_eq [lmap line [sprite_lines] {expr {$line in $lines ? $line : [continue]}}] [lreplace $lines 1 2] "the sprites that show"
        close_box
        expect_rows [pixels] [lindex $before 0] "the screen"
        expect_eq [sprite_lines] [lindex $before 1] "the sprites"
    }
}

test "the level scrolls on as it would have" {
    set pictures [lmap has_dialog {0 1} {
        call camera.place de 101 hl 30
        call level.draw
        if {$has_dialog} {expect_box 100; close_box}
        if {[address screen.IS_SMOOTH]} {lappend copied [bytes [word level.differences] 60]}
        put target 140 41
        set_byte camera.top_speed 1
        each_frame scroll
        frames 120
        set_word each_frame 0
        frames 2
        pixels
    }]
    expect_rows {*}$pictures "the screen"
    if {[address screen.IS_SMOOTH]} {expect_eq {*}$copied "what scrolling has to copy"}
}

test "over a picture" {
    call screen.clear
    call screen.fill a 3 d 30 e 120 b 99 c 40
    call text.print hl greeting d 50 e 150
    frames 3
    set before [pixels]
    expect_box 136
    close_box
    expect_rows [pixels] $before "the screen"
}
