proc hero {field} {dict get [lindex [actors hero] 0] $field}

# What the release saved in each slot, the last of several times. Slot 2 was erased.
set ::saved [dict create 0 "second save" 1 [string repeat 0123456789 101]01234567 3 x]
