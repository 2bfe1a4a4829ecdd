source [file dirname [info script]]/common.tcl
source [file dirname [info script]]/crowd.tcl

test "a box" {
    note "c_box_mean [tcl::mathfunc::max {*}[box_means {set_byte across $across; set_byte down $down; call move_walker}]]"
    note "c_call_mean [tcl::mathfunc::max {*}[box_means {call_as_c $across $down}]]"
}

# From the call to the return, with the last two arguments on the stack.
proc call_as_c {across down} {
    set_byte across $across
    set_byte down $down
    set watches [list [whenever sdcc.box_move {set ::began [cycles]; set ::back [peek16 [reg sp]]}]]
    if {[info exists ::back]} {lappend watches [whenever $::back {set ::ended [cycles]}]}
    set result [call move_walker]
    foreach watch $watches {debug remove_bp $watch}
    set CALL_CYCLES 18
    if {[llength $watches] == 2} {dict set result cycles [expr {$::ended - $::began + $CALL_CYCLES}]}
    return $result
}

test "a crowd" {
    for {set count 32} {![fits_every_seed bat $count]} {incr count -1} {}
    note "c_most $count"
}
