"""What each fact adds to a score, in tenths. benchmarks/redaction_fit.py writes this file."""

TENTHS = """
after_a_name=-2 after_colon=1 after_comma=1 after_glued=-3 after_hash=-11 after_place=-11
after_slash=11 after_start=-13 after_with=17 after_word=-11 alone=-5 alone,_base32=3 alone,_base64=3
alone,_capital=-10 alone,_capitals=3 alone,_dashed=13 alone,_digit_groups=-11 alone,_eleven=-9
alone,_fours=4 alone,_key_groups=5 alone,_letters=-1 alone,_long=2 alone,_longest=-4
alone,_medium=-9 alone,_short_capitals=-1 before_end=11 before_figure=-4 before_glue=-7
before_glued=4 before_stop=1 before_word=-13 chosen=10 chosen_decorated=4 chosen:_1_cues=2
chosen:_2_cues=3 chosen:_after_colon=-3 chosen:_after_comma=1 chosen:_after_word=5
chosen:_before_glue=3 chosen:_before_glued=-1 chosen:_before_word=1 chosen:_few_words=5
chosen:_holds_a_cue=-6 chosen:_introduced=-3 chosen:_last,_after_colon=-2
chosen:_last,_after_start=2 chosen:_led_by_a_secret=1 chosen:_many_words=-3
chosen:_one_of_several=-2 chosen:_other_before,_sentence=-1 chosen:_password_around=8
chosen:_password_before,_sentence=8 chosen:_password_first_before=7 chosen:_password_just_before=7
chosen:_program=-9 chosen:_service_around=2 chosen:_some_words=3 chosen:_syntax=-4
chosen:_value_before,_far=-4 chosen:_wifi_around=1 code=-13 code_base32=11 code_before,_close=4
code_before,_sentence=4 code_digit_groups=-1 code_fours=15 code_key_groups=14 code_offer=-33
code_short_capitals=-43 code_small=5 code:_after_a_name=4 code:_after_colon=4 code:_after_glued=-3
code:_after_slash=-13 code:_after_start=1 code:_after_word=1 code:_alone=6 code:_alone,_base32=1
code:_alone,_capitals=2 code:_alone,_digit_groups=-6 code:_alone,_fours=2 code:_alone,_key_groups=2
code:_alone,_short_capitals=-1 code:_alone,_small=2 code:_before_end=-11 code:_before_glue=-15
code:_before_stop=2 code:_before_word=13 code:_few_words=-3 code:_figure_after,_close=-2
code:_figure_before,_sentence=3 code:_for_first_before=8 code:_for_just_before=2 code:_introduced=7
code:_key_around=4 code:_key_before,_sentence=7 code:_key_first_before=8 code:_key_just_before=3
code:_last,_after_colon=3 code:_last,_after_glued=-7 code:_last,_after_is=2
code:_last,_after_slash=-13 code:_last,_after_start=-5 code:_last,_after_word=9
code:_led_by_a_secret=-7 code:_led_by_nothing=4 code:_led_by_other=-3 code:_lock_before,_close=1
code:_other_after,_sentence=-6 code:_other_before,_far=-1 code:_other_before,_sentence=-8
code:_other_first_after=-1 code:_other_just_after=-1 code:_password_before,_sentence=6
code:_password_first_before=6 code:_password_just_before=7 code:_program=-1 code:_recovery_around=7
code:_recovery_before,_close=6 code:_recovery_before,_sentence=3 code:_recovery_first_before=3
code:_recovery_just_before=3 code:_service_around=1 code:_service_before,_sentence=3 code:_syntax=-1
code:_unit_after,_sentence=-1 code:_unit_first_after=-1 code:_unit_just_after=-1
code:_value_after,_sentence=-1 code:_value_before,_sentence=-1 code:_value_first_before=-6
code:_wifi_before,_sentence=10 code:_wifi_first_before=7 code:_wifi_just_before=7
device_after,_close=1 device_before,_close=7 device_before,_far=8 device_before,_sentence=1
device_first_after=4 device_just_after=1 enter_after,_sentence=5 enter_first_before=13 few_words=2
figure_after,_close=-2 figure_after,_far=-18 figure_after,_sentence=-7 figure_before,_close=-6
figure_before,_far=2 figure_before,_sentence=9 figure_first_after=15 figure_first_before=3
figure_just_before=2 for_before,_close=4 for_before,_far=4 foreign=21 generated=3
generated_punctuation=-15 generated_syllables=7 generated_symbols=11 generated:_2_cues=4
generated:_after_start=-1 generated:_before_end=5 generated:_before_figure=-4
generated:_for_before,_sentence=2 generated:_for_first_before=1 generated:_led_by_a_secret=3
generated:_login_around=1 generated:_password_around=2 generated:_program=-2
generated:_service_around=1 generated:_some_words=2 generated:_syntax=-1 hash=1 hash_long_hex=1
holds_a_cue=-47 introduced=-2 key_first_before=6 key_just_before=8 last,_after_bracket=-6
last,_after_colon=8 last,_after_comma=-6 last,_after_dash=2 last,_after_glued=-4 last,_after_hash=5
last,_after_is=6 last,_after_place=-29 last,_after_start=21 last,_after_word=6 led_by_a_secret=-4
led_by_nothing=11 led_by_other=-7 list_codes=-1 list_groups=5 list:_1_cues=3 list:_2_cues=1
list:_for_before,_close=1 list:_for_first_before=1 list:_led_by_a_secret=1 list:_led_by_other=-1
list:_other_before,_close=-1 list:_other_first_before=-2 list:_other_just_before=-2
list:_service_around=1 list:_service_before,_close=1 list:_some_words=1 lock_after,_sentence=13
lock_before,_far=4 lock_before,_sentence=10 lock_just_before=3 login_after,_sentence=12
login_before,_sentence=5 login_first_after=5 login_first_before=4 login_just_after=4
login_just_before=9 mailbox_after,_sentence=-1 mailbox_around=-2 mailbox_before,_far=-10
mailbox_before,_sentence=-3 mailbox_first_after=-12 mailbox_first_before=5 mailbox_just_after=-6
mailbox_just_before=4 many_words=-32 name_after,_far=-3 name_after,_sentence=-2 name_before,_far=-5
name_before,_sentence=-13 name_first_after=-1 named=-10 named_capital=-2 named_handle=-28
named_joined=15 named_long_small=7 named_otherwise=-2 named_small=-6 named:_1_cues=4
named:_after_colon=2 named:_after_dash=-4 named:_after_glued=-1 named:_after_place=-5
named:_after_slash=10 named:_after_start=-9 named:_after_with=-2 named:_after_word=3
named:_alone=-12 named:_alone,_capital=-5 named:_alone,_small=-2 named:_before_end=3
named:_before_glued=-6 named:_before_stop=3 named:_before_word=-7 named:_device_after,_sentence=3
named:_enter_after,_sentence=3 named:_enter_before,_close=1 named:_figure_after,_far=2
named:_figure_after,_sentence=5 named:_figure_before,_close=-3 named:_figure_before,_sentence=-8
named:_for_after,_far=2 named:_for_after,_sentence=4 named:_for_before,_far=3 named:_foreign=2
named:_holds_a_cue=-21 named:_in_a_table=3 named:_introduced=-18 named:_key_before,_sentence=4
named:_key_first_before=3 named:_last,_after_colon=4 named:_last,_after_comma=-7
named:_last,_after_glued=5 named:_last,_after_is=14 named:_last,_after_place=-16
named:_last,_after_slash=10 named:_last,_after_start=1 named:_last,_after_with=-5
named:_led_by_a_secret=-2 named:_led_by_name=-4 named:_login_around=4
named:_login_before,_sentence=5 named:_login_first_before=5 named:_login_just_after=2
named:_login_just_before=7 named:_mailbox_around=2 named:_mailbox_before,_close=1
named:_name_before,_sentence=-1 named:_other_before,_sentence=-4 named:_password_around=11
named:_password_before,_far=2 named:_password_before,_sentence=17 named:_password_first_before=15
named:_password_just_before=13 named:_reply=3 named:_service_after,_close=3
named:_service_after,_far=2 named:_service_around=1 named:_service_before,_far=1
named:_service_before,_sentence=2 named:_service_first_after=8 named:_some_words=-7
named:_value_after,_close=-5 named:_value_after,_sentence=14 named:_value_before,_far=1
named:_value_before,_sentence=2 named:_value_first_before=6 named:_value_just_before=5
named:_wifi_after,_sentence=9 named:_wifi_before,_close=1 named:_wifi_first_after=6 number=-14
number_dial=4 number_digit_pair=3 number_digits=8 number_keypad=28 number_long_number=2
number_round=-55 number_year=-38 number:_after_a_name=-10 number:_after_comma=-5
number:_after_hash=-6 number:_after_is=8 number:_after_place=-3 number:_after_slash=3
number:_after_start=2 number:_after_with=9 number:_after_word=-18 number:_before_figure=6
number:_before_glued=-1 number:_before_stop=-6 number:_before_word=-6 number:_code_around=3
number:_code_before,_close=1 number:_code_before,_sentence=13 number:_code_first_before=6
number:_code_just_before=6 number:_device_after,_close=2 number:_device_around=4
number:_device_before,_close=5 number:_device_before,_far=5 number:_device_before,_sentence=18
number:_device_first_after=6 number:_device_first_before=6 number:_device_just_after=9
number:_device_just_before=11 number:_enter_after,_sentence=1 number:_enter_before,_close=2
number:_enter_first_after=10 number:_enter_first_before=17 number:_enter_just_after=13
number:_enter_just_before=3 number:_figure_after,_close=-1 number:_figure_after,_far=-10
number:_figure_after,_sentence=-15 number:_figure_before,_far=1 number:_figure_first_after=8
number:_figure_first_before=-1 number:_figure_just_before=-1 number:_for_after,_sentence=1
number:_for_before,_close=1 number:_foreign=-13 number:_in_a_table=3 number:_introduced=22
number:_key_just_before=2 number:_last,_after_bracket=-3 number:_last,_after_hash=2
number:_last,_after_is=4 number:_last,_after_start=-3 number:_last,_after_with=1
number:_led_by_a_secret=-2 number:_led_by_nothing=-6 number:_led_by_other=2
number:_lock_after,_sentence=14 number:_lock_around=6 number:_lock_before,_far=1
number:_lock_before,_sentence=17 number:_lock_first_after=5 number:_login_just_before=1
number:_mailbox_after,_close=1 number:_mailbox_around=-7 number:_mailbox_before,_far=-12
number:_name_after,_sentence=-2 number:_name_before,_far=-1 number:_name_before,_sentence=-13
number:_name_first_after=-2 number:_name_just_after=-2 number:_other_after,_sentence=-2
number:_other_before,_close=-1 number:_pin_after,_sentence=5 number:_pin_around=4
number:_pin_before,_sentence=14 number:_pin_first_before=3 number:_pin_just_before=7
number:_private_after,_close=2 number:_private_around=2 number:_private_before,_sentence=5
number:_private_first_before=3 number:_private_just_before=3 number:_recovery_after,_sentence=5
number:_recovery_before,_sentence=6 number:_recovery_first_after=3 number:_some_words=-8
number:_unit_before,_close=-3 number:_unit_before,_far=-11 number:_unit_first_before=-2
number:_value_after,_close=2 number:_value_after,_far=-3 number:_value_before,_close=-6
number:_value_before,_far=-2 number:_value_before,_sentence=1 number:_value_first_after=4
one_of_several=-11 other_before,_far=-5 other_before,_sentence=-13 other_first_before=-21
other_just_before=-6 password_before,_far=9 password_before,_sentence=5 password_first_before=14
password_just_before=12 pin_after,_sentence=12 pin_around=4 pin_before,_close=2
pin_before,_sentence=21 pin_just_before=7 private_after,_close=2 private_before,_sentence=7
private_first_after=3 private_first_before=8 private_just_before=7 program=-12 random=-3
random_base64=5 random_dashed=1 random_eleven=-27 random_letters=-2 random_long=19
random_longest=-28 random_medium=8 random_short=3 random:_1_cues=5 random:_3_cues=1
random:_after_colon=-5 random:_after_comma=2 random:_after_dash=2 random:_after_glued=-1
random:_after_place=1 random:_after_start=-10 random:_after_with=3 random:_after_word=-1
random:_alone=-2 random:_alone,_base64=1 random:_alone,_dashed=6 random:_alone,_eleven=-5
random:_alone,_letters=-1 random:_alone,_long=1 random:_alone,_longest=-2 random:_alone,_medium=-4
random:_before_figure=-3 random:_before_glue=1 random:_before_glued=13 random:_before_word=-12
random:_device_before,_sentence=2 random:_enter_just_after=5 random:_few_words=-1
random:_figure_before,_sentence=6 random:_for_before,_close=3 random:_for_before,_far=6
random:_foreign=4 random:_in_a_table=-8 random:_introduced=-4 random:_key_around=5
random:_key_before,_sentence=3 random:_key_first_before=5 random:_key_just_before=2
random:_last,_after_colon=-13 random:_last,_after_comma=1 random:_last,_after_dash=2
random:_last,_after_glued=-3 random:_last,_after_is=1 random:_last,_after_start=1
random:_last,_after_with=3 random:_led_by_a_secret=-5 random:_lock_around=1 random:_login_around=13
random:_login_before,_close=3 random:_login_before,_sentence=3 random:_login_first_after=1
random:_login_first_before=1 random:_login_just_after=1 random:_login_just_before=1
random:_mailbox_before,_close=-4 random:_mailbox_before,_far=1 random:_mailbox_before,_sentence=-4
random:_many_words=-2 random:_name_after,_far=-5 random:_name_before,_far=-5
random:_other_before,_close=-3 random:_other_before,_far=-5 random:_other_before,_sentence=-28
random:_other_first_after=-1 random:_other_first_before=-5 random:_other_just_after=-1
random:_other_just_before=-5 random:_password_around=8 random:_password_before,_far=1
random:_password_before,_sentence=3 random:_password_first_before=9 random:_password_just_before=6
random:_program=-6 random:_service_after,_sentence=1 random:_service_before,_sentence=2
random:_service_first_after=2 random:_service_first_before=1 random:_service_just_before=1
random:_site_after,_sentence=1 random:_site_first_after=1 random:_site_just_after=1
random:_some_words=2 random:_topic_before,_close=-5 random:_topic_first_before=-6
random:_topic_just_before=-6 random:_value_after,_sentence=-11 random:_value_before,_sentence=-5
random:_value_first_before=-2 random:_value_just_before=-4 recovery_after,_sentence=9
recovery_around=4 recovery_before,_close=1 recovery_before,_sentence=26 recovery_first_after=1
recovery_first_before=12 recovery_just_before=11 reply=5 seed=2 seed_words=2 seed:_after_start=1
seed:_before_end=1 seed:_last,_after_start=1 service_after,_close=1 service_after,_far=2
service_before,_sentence=11 service_first_after=3 service_just_before=5 site_after,_sentence=8
site_before,_sentence=17 site_first_after=8 site_first_before=1 site_just_after=9 site_just_before=1
some_words=13 syntax=-3 topic_before,_close=-5 topic_first_before=-13 topic_just_before=-11
unit_before,_close=-4 unit_before,_far=-19 value_after,_close=-13 value_after,_far=-12
value_after,_sentence=-9 value_before,_close=-5 value_before,_far=-8 value_before,_sentence=-5
value_first_after=-1 value_first_before=-10 value_just_after=-6 wifi_before,_close=7
wifi_before,_far=5 words=2 words_camel=-14 words_joined=17 words_long_word=-7 words_phrase=11
words:_1_cues=1 words:_2_cues=4 words:_after_colon=1 words:_after_dash=6 words:_after_glued=4
words:_after_is=-13 words:_after_start=1 words:_after_word=-3 words:_before_end=-2
words:_enter_first_before=3 words:_few_words=-4 words:_figure_after,_far=-2
words:_figure_before,_close=-2 words:_foreign=10 words:_holds_a_cue=4 words:_introduced=-7
words:_last,_after_colon=12 words:_last,_after_dash=4 words:_last,_after_glued=1
words:_last,_after_is=-25 words:_last,_after_start=1 words:_last,_after_word=-5
words:_led_by_a_secret=1 words:_lock_before,_sentence=1 words:_lock_first_before=1
words:_lock_just_before=1 words:_mailbox_after,_close=-2 words:_mailbox_after,_far=-2
words:_mailbox_around=-1 words:_mailbox_first_after=-2 words:_name_before,_sentence=-3
words:_service_after,_sentence=1 words:_service_around=9 words:_service_before,_sentence=4
words:_service_first_after=1 words:_some_words=8 words:_value_after,_close=-5
words:_value_after,_far=-2 words:_value_after,_sentence=-2 words:_value_before,_sentence=-1
words:_value_first_after=-7 words:_value_first_before=-2 words:_value_just_after=-7
words:_value_just_before=-2 words:_wifi_around=4 words:_wifi_before,_sentence=3
"""
