test "each file comes out as it went in, and nothing more" {
    foreach {sector digits} $::given(samples) {
        set length [expr {[string length $digits] / 2}]
        set_word entry $sector
        set_byte buffer+$length 0xA5
        call file.open hl entry
        call file.read de buffer bc $length
        set unpacked [binary encode hex [debug read_block memory [address buffer] [incr length]]]
        expect {$unpacked eq "${digits}a5"}
    }
}
