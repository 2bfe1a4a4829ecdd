# What the playground's scripts share.
source [file dirname [info script]]/../compare.tcl

proc random {count} {expr {int(rand() * $count)}}
expr {srand(1)}

proc sorted {numbers} {lsort -integer $numbers}

proc signed {place} {expr {([word $place] ^ 0x8000) - 0x8000}}

# Whether a routine answers yes.
proc asks {args} {expr {[dict get [call {*}$args] f] & 1}}

proc position {base} {list [signed $base] [signed [expr {[address $base] + 2}]]}

proc put {base x y} {debug write_block memory [address $base] [binary format ss $x $y]}

proc each_frame {routine} {set_word each_frame [address $routine]}

# A rectangle of rows of digits, with 0 around them.
proc crop {rows x y width height} {
    for {set row $y} {$row < $y + $height} {incr row} {
        lappend cropped [string range "[lindex $rows $row][string repeat 0 1024]" $x [expr {$x + $width - 1}]]
    }
    return $cropped
}

# Requires the screen to show the map at a camera position, but for what an MSX2+ hides.
proc expect_view {x y} {
    set hidden [expr {[view_register 25] & 2 ? 8 : 0}]
    set size [list [expr {256 - $hidden}] [byte screen.lines]]
    # The tiles' black is colour 8, and what is around a level colour 0.
    expect_rows [string map {8 0} [pixels $hidden 0 {*}$size]] [crop $::given(map) [expr {$x + $hidden}] $y {*}$size] "the view at ($x, $y)"
}
