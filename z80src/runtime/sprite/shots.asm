; Sends the shots at the queue's end. They are not counted on their lines: the VDP shows as many as the other sprites
; leave room for. One table has them in the order of the queue and the other backwards, so they take turns for nothing.
        MODULE sprite

        IFUSED @shot.open_queue
shots_start: DB 0                               ; in the queue
shots_end:   DB 0

; in:  a = the queue's length
; out: a = its length without the shots, if they are last
part_from_shots:
        ld hl,(shots_start)
        cp h
        jr z,.are_last
        ld l,a
.are_last:
        ld h,a
        cp 4 * SLOTS + 1
        jr c,.have_length
        add a,l                                 ; no carry if the two tables together have room for all
        ld a,4 * SLOTS
        jr nc,.have_length
        ld a,h
        push hl
        call share_slots
        pop hl
        ld h,a
.have_length:
        ld (send_rest.length),a
        sub l
        jr nc,.have_shots
        ld l,h
        xor a
.have_shots:
        ld (send_shots.bytes),a
        ld a,h
        ld (send_shots.end),a
        ld a,l
        ret

; in:  hl = the first in the queue, and c and de as for `send`
send_shots:
.bytes+1:
        ld a,0
        call count_outis
        ret z
        ld a,(frame.next.sprites)
        and vram.OTHER_SPRITES
        jp z,send
        ld a,(send.to_vdp)
        ld (.to_vdp),a
.end+1: ld a,0
        sub 4
.shot:  ld l,a
        ld a,(hl)
.to_vdp+1:
        add a,0
        SPRITE_SEND
        ret z
        ld a,l
        sub 8
        jp .shot
        ENDIF

        ENDMODULE
