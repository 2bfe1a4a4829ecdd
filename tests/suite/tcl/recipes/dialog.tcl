test "the guide gives a key to who says yes" {
    hold right 40
    hold space 2
    wait_until {[string match "Do you want the key?*No" [dialog_text]] && [byte dialog.is_waiting]}
    hold space 2
    wait_until {[dialog_text] eq "Here it is." && [byte dialog.is_waiting]}
    hold space 2
    frames 20
    hold left 10
    expect_eq [list [byte has_key] [dict get [lindex [actors hero] 0] x]] {1 46}
}
