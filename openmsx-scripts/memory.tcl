# Reads and writes the game's memory by symbol.

# A number, a label, or a label plus a number, as in `player+2`.
proc address {place} {
    if {[string is integer -strict $place]} {return [expr {$place}]}
    regexp {^([^+]*)\+?(.*)$} $place -> name offset
    if {![info exists ::msxkit::symbols($name)]} {fail "there is no label $name"}
    expr {$::msxkit::symbols($name) + ($offset eq "" ? 0 : $offset)}
}

proc byte {place} {peek [address $place]}
proc word {place} {peek16 [address $place]}
proc set_byte {place value} {poke [address $place] [expr {[address $value] & 0xFF}]}
proc set_word {place value} {poke16 [address $place] [expr {[address $value] & 0xFFFF}]}

proc bytes {place count} {
    binary scan [debug read_block memory [address $place] $count] cu* values
    return $values
}

# Whether the game's RAM is selected at an address, and not the BIOS or the disk ROM.
proc msxkit::is_in_ram {address} {
    set page [expr {$address >> 14}]
    if {$page == 3} {return 1}
    set ram [peek [expr {0xF341 + $page}]]
    lassign [get_selected_slot $page] primary secondary
    expr {$primary == ($ram & 3) && ($secondary eq "X" || $secondary == ($ram >> 2 & 3))}
}

# The closest label at or before an address. Constants, which are in upper case, are passed over.
proc msxkit::nearest_label {address} {
    set best [list [format "\$%04X" $address] -1]
    if {![is_in_ram $address]} {return "[lindex $best 0] in a ROM"}
    foreach {name value} [array get ::msxkit::symbols] {
        set is_constant [regexp {(^|\.)[A-Z0-9_]+$} $name]
        if {$value <= $address && $value > [lindex $best 1] && !$is_constant} {set best [list $name $value]}
    }
    lindex $best 0
}
