# Collision by brute force: a box moves a pixel at a time, and every pixel of it is looked at.

proc is_free {x y width height cell} {
    for {set row $y} {$row < $y + $height} {incr row} {
        set cells [lindex $::given(cells) [expr {$row / $cell}]]
        for {set column $x} {$column < $x + $width} {incr column} {
            if {[lindex $cells [expr {$column / $cell}]] ne "0"} {return 0}
        }
    }
    return 1
}

# Gives the new x and y, and 1 if it was stopped across plus 2 if it was stopped down.
proc model_move {x y width height across down {cell 8}} {
    set hit 0
    foreach distance [list $across $down] unit_x {1 0} unit_y {0 1} bit {1 2} {
        set sign [expr {$distance < 0 ? -1 : 1}]
        for {set step 0} {$step < abs($distance)} {incr step} {
            lassign [list [expr {$x + $sign * $unit_x}] [expr {$y + $sign * $unit_y}]] new_x new_y
            if {![is_free $new_x $new_y $width $height $cell]} {
                incr hit $bit
                break
            }
            lassign [list $new_x $new_y] x y
        }
    }
    list $x $y $hit
}

proc random {count} {expr {int(rand() * $count)}}
expr {srand(1)}
