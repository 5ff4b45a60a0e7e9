;; Each export calls the function of the same name with Python's stack pointer moved down: by
;; `weight`, and at least as far as `ceiling`. Written in JavaScript, these would be slow, and
;; `sleep` and `input` could not suspend through them.
(module
  (import "stack" "pointer" (global $pointer (mut i32)))
  (import "stack" "weight" (global $weight i32))
  (import "stack" "ceiling" (global $ceiling (mut i32)))
  (import "slot" "free" (func $free (param i32)))
  (import "slot" "unary" (func $unary (param i32) (result i32)))
  (import "slot" "ternary" (func $ternary (param i32 i32 i32) (result i32)))

  ;; Returns the pointer as it was.
  (func $lower (result i32) (local $lowered i32)
    (global.get $pointer)
    (local.set $lowered (i32.sub (global.get $pointer) (global.get $weight)))
    (global.set $pointer
      (select (local.get $lowered) (global.get $ceiling)
        (i32.lt_u (local.get $lowered) (global.get $ceiling)))))

  (func (export "free") (param i32)
    (call $lower)
    (call $free (local.get 0))
    (global.set $pointer))

  (func (export "unary") (param i32) (result i32) (local $before i32)
    (local.set $before (call $lower))
    (call $unary (local.get 0))
    (global.set $pointer (local.get $before)))

  (func (export "ternary") (param i32 i32 i32) (result i32) (local $before i32)
    (local.set $before (call $lower))
    (call $ternary (local.get 0) (local.get 1) (local.get 2))
    (global.set $pointer (local.get $before))))
