"""What each fact adds to a score, in tenths. benchmarks/redaction_fit.py writes this file."""

TENTHS = """
after_a_name=-1 after_bracket=6 after_colon=5 after_comma=5 after_dash=-1 after_glued=-2
after_hash=-4 after_is=-8 after_place=-12 after_slash=16 after_start=-3 after_with=21 after_word=-6
alone,_capitals=1 alone,_dashed=6 alone,_digit_groups=-15 alone,_eleven=-8 alone,_fours=3
alone,_key_groups=3 alone,_longest=-6 alone,_medium=3 alone,_offer=-1 alone,_short_capitals=-4
asked_for=-17 before_a_unit=-16 before_end=15 before_glue=-8 before_glued=11 before_stop=2
before_word=-15 chosen=12 chosen_decorated=6 chosen_joined=1 chosen:_1_cues=4 chosen:_2_cues=6
chosen:_after_colon=-3 chosen:_after_is=2 chosen:_after_word=1 chosen:_enter_around=1
chosen:_few_words=1 chosen:_figure_before,_far=-1 chosen:_holds_a_cue=-7
chosen:_last,_after_colon=-4 chosen:_lead_is_glue=3 chosen:_lead_is_key=-12
chosen:_lead_is_password=4 chosen:_led_by_nothing=6 chosen:_login_around=2
chosen:_login_before,_sentence=1 chosen:_one_of_several=-1 chosen:_other_before,_far=-1
chosen:_other_before,_sentence=-3 chosen:_other_just_before=-3 chosen:_password_around=5
chosen:_password_before,_sentence=7 chosen:_password_just_before=4 chosen:_service_around=3
chosen:_service_before,_sentence=1 chosen:_some_words=5 chosen:_wifi_around=2 code=-9 code_base32=12
code_before,_close=1 code_before,_sentence=6 code_capitals=-1 code_digit_groups=-1
code_first_before=2 code_fours=17 code_groups=7 code_key_groups=10 code_offer=-37
code_short_capitals=-42 code_small=13 code:_after_a_name=-1 code:_after_colon=6 code:_after_glued=3
code:_after_hash=2 code:_after_is=-2 code:_after_place=-3 code:_after_slash=-9
code:_alone,_capitals=1 code:_alone,_digit_groups=-8 code:_alone,_fours=1 code:_alone,_key_groups=2
code:_alone,_short_capitals=-2 code:_asked_for=-5 code:_before_end=-1 code:_before_glue=-9
code:_before_glued=4 code:_before_word=2 code:_few_words=-6 code:_figure_after,_sentence=6
code:_figure_before,_sentence=3 code:_for_first_before=1 code:_key_around=5
code:_key_before,_close=1 code:_key_before,_sentence=7 code:_key_first_before=8
code:_key_just_before=3 code:_last,_after_colon=5 code:_last,_after_glued=-11
code:_last,_after_hash=2 code:_last,_after_is=12 code:_last,_after_place=-3
code:_last,_after_slash=-9 code:_last,_after_start=-9 code:_last,_after_word=11
code:_lead_is_code=-7 code:_lead_is_enter=4 code:_lead_is_glue=-4 code:_lead_is_password=7
code:_lead_is_pin=-5 code:_lead_is_plain=-17 code:_lead_is_recovery=3 code:_lead_is_wifi=7
code:_led_by_a_secret=-6 code:_led_by_nothing=3 code:_led_by_other=-2 code:_login_after,_sentence=5
code:_login_around=7 code:_login_before,_sentence=3 code:_login_first_after=5 code:_many_words=2
code:_other_after,_sentence=-11 code:_other_before,_sentence=-5 code:_other_first_after=-5
code:_other_just_after=-4 code:_password_before,_sentence=8 code:_password_first_before=7
code:_password_just_before=8 code:_recovery_around=3 code:_recovery_before,_close=7
code:_recovery_before,_sentence=1 code:_recovery_first_before=3 code:_recovery_just_before=3
code:_some_words=-1 code:_value_before,_close=-1 code:_value_before,_sentence=4
code:_wifi_before,_close=1 code:_wifi_before,_sentence=1 code:_wifi_first_before=2
code:_wifi_just_before=6 device_after,_far=9 device_before,_close=13 device_before,_far=4
device_before,_sentence=14 device_first_after=6 device_just_after=8 ends_in_a_year=-8
enter_after,_sentence=8 enter_before,_close=4 enter_first_before=6 enter_just_before=7
figure_after,_close=-3 figure_after,_far=-17 figure_before,_close=-7 figure_before,_far=2
figure_before,_sentence=8 figure_first_after=12 figure_first_before=3 figure_just_after=-1
figure_just_before=-1 for_before,_close=1 for_before,_far=1 for_just_before=2 foreign=13
generated=14 generated_punctuation=-4 generated_syllables=9 generated_symbols=9 generated:_1_cues=5
generated:_2_cues=4 generated:_after_dash=-1 generated:_few_words=2 generated:_last,_after_dash=-1
generated:_lead_is_wifi=-1 generated:_led_by_a_secret=1 generated:_led_by_nothing=1
generated:_login_around=1 generated:_other_after,_close=-1 generated:_other_after,_far=-1
generated:_other_first_after=-1 generated:_other_just_after=-1 generated:_program=-1
generated:_service_around=2 generated:_service_before,_sentence=1 generated:_service_first_before=1
generated:_service_just_before=1 generated:_some_words=1 generated:_value_before,_far=-1 hash=1
hash_hex=1 holds_a_cue=-49 in_a_table=3 key_before,_close=5 key_first_before=4 key_just_before=4
last,_after_colon=5 last,_after_comma=-4 last,_after_dash=2 last,_after_glued=-7 last,_after_hash=4
last,_after_is=8 last,_after_place=-31 last,_after_start=14 last,_after_with=2 last,_after_word=5
lead_is_code=-4 lead_is_device=-17 lead_is_enter=4 lead_is_figure=-2 lead_is_glue=-5 lead_is_key=6
lead_is_lock=-6 lead_is_login=2 lead_is_mailbox=-3 lead_is_password=11 lead_is_recovery=17
lead_is_service=-1 lead_is_site=2 lead_is_value=-8 lead_is_wifi=-31 led_by_a_secret=-1 led_by_name=1
led_by_nothing=8 led_by_other=-2 list_groups=3 list:_1_cues=4 list:_2_cues=1
list:_for_before,_close=2 list:_for_first_before=3 list:_for_just_before=2 list:_led_by_a_secret=3
list:_led_by_other=-2 list:_other_before,_close=-2 list:_other_first_before=-3
list:_other_just_before=-3 list:_recovery_around=1 lock_after,_far=2 lock_after,_sentence=17
lock_before,_far=3 lock_first_after=1 lock_just_before=14 login_after,_sentence=1
login_before,_close=4 long_line=-7 mailbox_after,_sentence=-2 mailbox_around=-2
mailbox_before,_close=-6 mailbox_before,_far=-1 mailbox_first_after=-10 mailbox_first_before=6
many_words=-1 name_after,_sentence=-14 name_before,_sentence=-10 name_just_after=-3 named=-1
named_capital=-6 named_handle=-17 named_joined=15 named_mixed=5 named_small=-5 named_two_words=2
named:_after_colon=-3 named:_after_glued=-5 named:_after_place=-2 named:_after_slash=8
named:_after_start=-6 named:_after_word=9 named:_asked_for=-6 named:_before_a_unit=-8
named:_before_end=-2 named:_before_figure=-2 named:_before_glue=-5 named:_before_glued=-7
named:_before_stop=13 named:_before_word=6 named:_device_before,_sentence=8 named:_ends_in_a_year=-8
named:_enter_after,_sentence=15 named:_enter_before,_close=1 named:_few_words=5
named:_figure_after,_far=1 named:_figure_before,_sentence=-6 named:_figure_first_after=-1
named:_figure_just_after=-2 named:_for_after,_sentence=1 named:_for_before,_far=3
named:_for_just_before=3 named:_foreign=4 named:_holds_a_cue=-21 named:_in_a_table=7
named:_introduced=-3 named:_key_around=1 named:_key_before,_sentence=7 named:_key_first_before=6
named:_last,_after_colon=3 named:_last,_after_comma=-6 named:_last,_after_dash=5
named:_last,_after_glued=4 named:_last,_after_is=-5 named:_last,_after_place=-10
named:_last,_after_slash=7 named:_last,_after_start=3 named:_last,_after_word=-5
named:_lead_is_device=-19 named:_lead_is_enter=-4 named:_lead_is_figure=4 named:_lead_is_glue=-10
named:_lead_is_login=8 named:_lead_is_password=7 named:_lead_is_service=-4 named:_lead_is_wifi=-13
named:_led_by_a_secret=-3 named:_led_by_nothing=-1 named:_led_by_other=2 named:_lock_before,_far=1
named:_login_after,_far=2 named:_login_after,_sentence=4 named:_login_around=6
named:_login_before,_sentence=8 named:_login_just_after=1 named:_login_just_before=7
named:_mailbox_after,_close=1 named:_mailbox_around=1 named:_mailbox_before,_close=-1
named:_mailbox_before,_sentence=1 named:_mailbox_first_before=1 named:_many_words=-1
named:_password_around=4 named:_password_before,_sentence=14 named:_password_first_before=1
named:_service_after,_close=2 named:_service_after,_far=4 named:_service_before,_far=2
named:_service_before,_sentence=3 named:_service_first_after=4 named:_site_after,_sentence=1
named:_site_first_after=1 named:_site_just_after=1 named:_some_words=-4 named:_syntax=-5
named:_value_after,_close=-2 named:_value_after,_far=1 named:_value_after,_sentence=20
named:_value_before,_sentence=5 named:_value_first_after=5 named:_value_first_before=6
named:_value_just_after=5 named:_value_just_before=6 named:_wifi_after,_sentence=9
named:_wifi_around=8 named:_wifi_before,_sentence=2 named:_wifi_first_after=5 number=-19
number_dial=7 number_digit_pair=-26 number_digits=17 number_keypad=34 number_long_number=30
number_pin=10 number_round=-46 number_three_digits=-9 number_year=-48 number:_after_bracket=2
number:_after_colon=5 number:_after_dash=-7 number:_after_glued=-6 number:_after_hash=-5
number:_after_is=-8 number:_after_slash=6 number:_after_start=4 number:_after_with=10
number:_after_word=-16 number:_asked_for=5 number:_before_end=4 number:_before_figure=3
number:_before_glued=-1 number:_before_stop=-5 number:_before_word=-13 number:_code_around=2
number:_code_before,_sentence=9 number:_code_first_before=10 number:_code_just_before=2
number:_device_after,_far=6 number:_device_before,_close=7 number:_device_before,_sentence=4
number:_device_first_after=9 number:_device_first_before=3 number:_device_just_after=9
number:_enter_before,_close=11 number:_enter_first_after=9 number:_enter_first_before=1
number:_enter_just_after=14 number:_enter_just_before=15 number:_few_words=-1
number:_figure_after,_far=-6 number:_figure_after,_sentence=-5 number:_figure_before,_close=-1
number:_figure_first_after=8 number:_figure_first_before=2 number:_for_before,_close=3
number:_foreign=-12 number:_in_a_table=5 number:_introduced=18 number:_key_just_before=3
number:_last,_after_colon=1 number:_last,_after_dash=-12 number:_last,_after_glued=-6
number:_last,_after_is=21 number:_last,_after_start=-7 number:_last,_after_with=5
number:_lead_is_code=2 number:_lead_is_device=5 number:_lead_is_enter=4 number:_lead_is_figure=-9
number:_lead_is_key=4 number:_lead_is_lock=-8 number:_lead_is_login=-2 number:_lead_is_password=-10
number:_lead_is_pin=5 number:_lead_is_plain=-13 number:_lead_is_recovery=2
number:_lead_is_service=-11 number:_led_by_a_secret=-4 number:_led_by_nothing=-6
number:_led_by_other=2 number:_lock_after,_sentence=10 number:_lock_around=9
number:_lock_before,_sentence=17 number:_lock_first_after=6 number:_lock_just_before=1
number:_login_before,_close=3 number:_long_line=-3 number:_mailbox_after,_close=1
number:_mailbox_around=-4 number:_mailbox_before,_far=-3 number:_mailbox_just_before=-1
number:_name_after,_sentence=-7 number:_name_before,_sentence=-14 number:_name_first_after=-2
number:_name_just_after=-3 number:_one_of_several=-2 number:_other_before,_close=-2
number:_other_first_before=-2 number:_pin_after,_sentence=8 number:_pin_around=11
number:_pin_before,_close=5 number:_pin_before,_sentence=20 number:_pin_first_before=8
number:_private_before,_sentence=3 number:_program=-3 number:_recovery_after,_sentence=10
number:_recovery_before,_sentence=6 number:_recovery_first_after=4 number:_reply=6
number:_service_before,_close=2 number:_service_before,_far=7 number:_site_after,_close=-2
number:_some_words=-7 number:_syntax=-2 number:_unit_before,_far=-10 number:_unit_first_before=-1
number:_value_after,_close=2 number:_value_after,_far=-7 number:_value_after,_sentence=-4
number:_value_before,_close=-4 number:_value_before,_far=-1 number:_value_just_after=-1
number:_wifi_before,_close=4 number:_wifi_before,_sentence=4 one_of_several=-15
other_before,_sentence=-23 other_first_before=-25 other_just_before=-13 password_first_before=22
password_just_before=1 pin_after,_sentence=11 pin_before,_sentence=24 pin_first_before=1
private_around=4 private_before,_sentence=10 private_first_after=2 private_first_before=7
private_just_before=2 random=-3 random_base64=3 random_dashed=6 random_eleven=-40 random_long=20
random_longest=-37 random_medium=13 random_short=12 random:_2_cues=1 random:_3_cues=2
random:_after_colon=-4 random:_after_dash=4 random:_after_is=4 random:_after_start=-14
random:_alone,_dashed=3 random:_alone,_eleven=-4 random:_alone,_longest=-3 random:_alone,_medium=1
random:_before_end=3 random:_before_glued=8 random:_before_word=-13 random:_enter_around=2
random:_enter_before,_close=2 random:_enter_before,_sentence=1 random:_enter_first_before=3
random:_enter_just_after=4 random:_enter_just_before=1 random:_few_words=-3
random:_figure_before,_sentence=6 random:_for_before,_far=6 random:_foreign=8 random:_in_a_table=-11
random:_introduced=-2 random:_key_around=2 random:_key_before,_sentence=2 random:_key_first_before=2
random:_last,_after_colon=-16 random:_last,_after_dash=4 random:_last,_after_is=1
random:_last,_after_start=6 random:_last,_after_word=1 random:_lead_is_enter=1 random:_lead_is_key=1
random:_lead_is_login=3 random:_lead_is_mailbox=-7 random:_lead_is_password=1
random:_lead_is_service=2 random:_lead_is_value=-4 random:_lead_is_wifi=-12
random:_led_by_a_secret=-2 random:_lock_around=2 random:_login_around=8
random:_login_before,_close=2 random:_login_before,_sentence=7 random:_login_first_before=3
random:_login_just_before=3 random:_mailbox_after,_close=-1 random:_mailbox_before,_sentence=-6
random:_mailbox_first_after=-2 random:_mailbox_just_after=-2 random:_name_before,_far=-5
random:_other_before,_close=-2 random:_other_before,_far=-5 random:_other_before,_sentence=-22
random:_other_first_after=-1 random:_other_first_before=-1 random:_other_just_after=-3
random:_other_just_before=-7 random:_password_before,_far=3 random:_password_first_before=2
random:_program=-5 random:_reply=-3 random:_service_before,_sentence=8
random:_service_first_before=3 random:_service_just_before=3 random:_site_after,_sentence=2
random:_some_words=1 random:_value_after,_sentence=-11 random:_value_before,_close=-2
random:_value_before,_sentence=-1 random:_value_first_after=-1 random:_value_first_before=-1
random:_value_just_after=-1 random:_value_just_before=-1 recovery_after,_sentence=9
recovery_around=2 recovery_before,_close=2 recovery_before,_sentence=22 recovery_first_before=1
seed=3 seed_words=3 seed:_after_start=1 seed:_before_end=2 seed:_few_words=1
seed:_last,_after_start=1 service_first_after=11 site_after,_close=-7 site_after,_sentence=14
site_around=6 site_before,_close=-2 site_before,_sentence=12 site_first_after=7 site_first_before=1
site_just_after=6 site_just_before=1 some_words=10 syntax=-8 topic_before,_sentence=-3
unit_before,_far=-4 value_after,_close=-15 value_after,_far=-12 value_after,_sentence=-11
value_before,_close=-7 value_before,_far=-12 value_before,_sentence=-3 value_first_before=-7
value_just_after=-9 value_just_before=6 wifi_after,_sentence=10 wifi_around=1 wifi_before,_close=3
wifi_before,_sentence=17 words_camel=-15 words_joined=17 words_long_word=-13 words_phrase=11
words:_2_cues=4 words:_after_colon=2 words:_after_dash=6 words:_after_is=-6 words:_after_place=-3
words:_after_start=2 words:_after_word=-4 words:_asked_for=-3 words:_before_end=-3
words:_before_glue=4 words:_before_stop=-2 words:_enter_before,_sentence=3
words:_enter_first_before=5 words:_few_words=-2 words:_figure_after,_far=-6
words:_figure_before,_close=-1 words:_holds_a_cue=2 words:_introduced=-10 words:_last,_after_colon=8
words:_last,_after_dash=3 words:_last,_after_glued=5 words:_last,_after_is=-28
words:_last,_after_start=2 words:_last,_after_word=-4 words:_lead_is_enter=-4 words:_lead_is_glue=3
words:_lead_is_lock=2 words:_lead_is_login=-8 words:_lead_is_password=-7 words:_lead_is_service=2
words:_lead_is_site=1 words:_led_by_a_secret=2 words:_led_by_nothing=-1
words:_lock_before,_sentence=2 words:_lock_first_before=2 words:_lock_just_before=2
words:_mailbox_after,_close=-4 words:_mailbox_after,_far=-4 words:_mailbox_around=-2
words:_mailbox_first_after=-4 words:_name_before,_sentence=-6 words:_password_before,_sentence=6
words:_service_after,_sentence=1 words:_service_around=10 words:_service_before,_sentence=10
words:_service_first_after=1 words:_service_first_before=2 words:_service_just_before=2
words:_site_around=1 words:_site_before,_sentence=1 words:_site_first_before=1
words:_site_just_before=1 words:_some_words=5 words:_value_after,_close=-6
words:_value_after,_far=-2 words:_value_after,_sentence=-7 words:_value_before,_close=3
words:_value_before,_sentence=-13 words:_value_first_after=-6 words:_value_first_before=-12
words:_value_just_after=-6 words:_wifi_around=6 words:_wifi_before,_sentence=7
words:_wifi_first_before=5 words:_wifi_just_before=5
"""
