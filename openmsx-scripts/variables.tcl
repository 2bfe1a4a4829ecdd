# Reads and writes a C game's variables by their names and types.
#
# `c_variables` has each one's type. A type is its size, its kind and what that needs: `number SIGNED`, `bits LOW COUNT`,
# `pointer TYPE`, `array COUNT TYPE`, `structure KEY` or `other`. `c_structures` has each field's offset and type.

# The label that is spelt so, if a dot and an underscore count as the same.
proc msxkit::label_like {name} {
    if {[has $name]} {return $name}
    if {![regexp {^[\w.]+$} $name]} return
    lindex [lsort [array names ::msxkit::symbols -glob [string map {. {[._]} _ {[._]}} $name]]] 0
}

proc msxkit::fields_of {type} {
    if {[lindex $type 1] eq "structure"} {dict get $::msxkit::c_structures [lindex $type 2]}
}

# The address and the type of something like `foes[2].body.x` or `hero->health`, or nothing if it starts with no label.
proc msxkit::c_place {place} {
    if {![has sdcc.IS_USED] || !$::msxkit::symbols(sdcc.IS_USED) || ![regexp {^[A-Za-z_][\w.]*} $place start]} return
    while {[set label [label_like $start]] eq ""} {
        if {![regsub {\.[^.]*$} $start {} start]} return
    }
    set at $::msxkit::symbols($label)
    set rest [string range $place [string length $start] end]
    if {![dict exists $::msxkit::c_variables $label]} {return [if {$rest eq ""} {list $at {}}]}
    present $label
    set type [dict get $::msxkit::c_variables $label]
    while {[regexp {^(?:\[(\d+)\]|(\.|->)(\w+))(.*)$} $rest -> index sign field rest]} {
        if {[lindex $type 1] eq "pointer" && $sign ne "."} {
            if {![set at [word $at]]} {error "$place goes through a NULL pointer"}
            set type [lindex $type 2]
        } elseif {$index ne ""} {
            if {[lindex $type 1] ne "array" || $index >= [lindex $type 2]} {error "$place has no item $index"}
            set type [lindex $type 3]
        }
        if {$index ne ""} {
            incr at [expr {$index * [lindex $type 0]}]
        } elseif {[dict exists [fields_of $type] $field]} {
            lassign [dict get [fields_of $type] $field] offset type
            incr at $offset
        } else {
            error "$place has no field $field; the fields there are: [join [dict keys [fields_of $type]] {, }]"
        }
    }
    if {$rest eq ""} {list $at $type}
}

proc msxkit::typed_place {place} {
    set found [c_place $place]
    if {[lindex $found 1] eq ""} {error "$place is not a variable in the game's C; read it with `byte` or `word`"}
    return $found
}

proc msxkit::value_at {at type} {
    lassign $type size kind first second
    switch $kind {
        array {
            set items {}
            for {set index 0} {$index < $first} {incr index} {lappend items [value_at [expr {$at + $index * [lindex $second 0]}] $second]}
            return $items
        }
        structure {
            return [dict map {name field} [fields_of $type] {value_at [expr {$at + [lindex $field 0]}] [lindex $field 1]}]
        }
        other {return [bytes $at $size]}
    }
    set value 0
    foreach byte [lreverse [bytes $at $size]] {set value [expr {$value << 8 | $byte}]}
    if {$kind eq "bits"} {return [expr {$value >> $first & (1 << $second) - 1}]}
    expr {$kind eq "number" && $first && $value >> 8 * $size - 1 ? $value - (1 << 8 * $size) : $value}
}

# A number, or a list for an array, or a dict for a struct.
proc value {place} {msxkit::value_at {*}[msxkit::typed_place $place]}

proc set_value {place value} {
    lassign [msxkit::typed_place $place] at type
    if {[lindex $type 1] ni {number pointer}} {error "$place is not an integer or a pointer"}
    for {set index 0} {$index < [lindex $type 0]} {incr index} {
        set_byte [expr {$at + $index}] [expr {[address $value] >> 8 * $index & 0xFF}]
    }
}
