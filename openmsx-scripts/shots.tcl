# Reads the pool of shots.

# Each shot as a dict of its `kind` by name, its `side`, its box in the level and its speeds. A pattern keeps those
# whose kind or side it matches.
proc msxkit::read_shots {{pattern *}} {
    if {![has shot.clear] || !$::msxkit::is_running} return
    lassign [lmap name {shot.pool shot.kinds shot.Flight shot.ENDED sprite.SIZE} {address $name}] pool kinds size ended above
    lassign [list [signed_word shot.seen_x] [signed_word shot.seen_y]] camera_x camera_y
    set found {}
    set block -1
    foreach count [bytes shot.counts [address shot.BLOCKS]] {
        set side [expr {[incr block] ? "FOE" : "HERO"}]
        for {set at 0} {$at < $count * $size} {incr at $size} {
            binary scan [debug read_block memory [expr {$pool + 256 * $block + $at}] 8] cuxccucuxccu y_low y_high y x_low x_high x
            set kind [peek16 [expr {$kinds + $at + 2 * $block}]]
            if {![info exists known($kind)]} {
                set box [bytes [word $kind+Shot.frame]+sprite.BOX_SIZE 2]
                set known($kind) [list [label_at $kind] [byte $kind+Shot.left] [byte $kind+Shot.top] {*}$box]
            }
            lassign $known($kind) name left top width height
            if {$y == $ended || ![string match $pattern $name] && ![string match $pattern $side]} continue
            lappend found [dict create kind $name side $side x [expr {$camera_x + $x + $left}] \
                y [expr {$camera_y + $y - $above + $top}] speed_x [expr {$x_high * 256 + $x_low}] \
                speed_y [expr {$y_high * 256 + $y_low}] width $width height $height]
        }
    }
    return $found
}

proc shots {{pattern *}} {msxkit::read_shots $pattern}
