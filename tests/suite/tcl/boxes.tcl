source [file dirname [info script]]/model.tcl

test "boxes from 1x1 to 32x32 at up to 8 pixels a move, in a level with no border" {
    set cell $::given(cell)
    set level_width [expr {[llength [lindex $::given(cells) 0]] * $cell}]
    set level_height [expr {[llength $::given(cells)] * $cell}]
    for {set box 0} {$box < 300} {incr box} {
        set width [expr {1 + [random 32]}]
        set height [expr {1 + [random 32]}]
        set y -1
        while {$y < 0 || ![is_free $x $y $width $height $cell]} {
            set x [lindex [list [random 20] [expr {$level_width - $width - [random 20]}] [random $level_width]] [random 3]]
            set y [random $level_height]
        }
        debug write_block memory [address player] [binary format sscc $x $y $width $height]
        for {set move 0} {$move < 12} {incr move} {
            if {$move % 4 == 0} {lassign [list [expr {[random 17] - 8}] [expr {[random 17] - 8}]] across down}
            set result [call box.move ix player d $across e $down]
            set what "${width}x$height at ($x, $y) moved by ($across, $down)"
            lassign [model_move $x $y $width $height $across $down $cell] x y hit
            expect_eq [list [word player.x] [word player.y] [dict get $result a]] [list $x $y $hit] $what
            incr hits($hit)
        }
    }
    expect {$hits(0) > 100 && $hits(1) > 100 && $hits(2) > 100}
}
