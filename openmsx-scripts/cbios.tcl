# Makes up for a gap in C-BIOS, so that machines with RAM beside the BIOS in slot 0 can be tested.

# Its RDSLT switches itself away when it reads page 0 of slots 0-1 to 0-3, as it does to look for the sub ROM.
debug set_bp [peek16 0x000D] {[get_selected_slot 0] eq "0 0" && ([reg a] & 0x83) == 0x80 && ([reg a] & 0x0C) && [reg hl] < 0x4000} {
    reg a 0xFF
    reg pc [peek16 [reg sp]]
    reg sp [expr {[reg sp] + 2}]
}
