"""What each fact adds to a score, in tenths. benchmarks/redaction_fit.py writes this file."""

TENTHS = """
after_bracket=5 after_colon=5 after_comma=6 after_dash=-2 after_glued=-1 after_hash=-7 after_is=-4
after_place=-11 after_slash=17 after_start=-4 after_with=20 after_word=-6 alone,_capitals=2
alone,_dashed=6 alone,_digit_groups=-15 alone,_eleven=-6 alone,_fours=2 alone,_key_groups=3
alone,_longest=-5 alone,_medium=3 alone,_offer=-2 alone,_short_capitals=-4 asked_for=-17
before_a_unit=-17 before_end=16 before_figure=-2 before_glue=-6 before_glued=12 before_stop=3
before_word=-13 chosen=12 chosen_decorated=7 chosen:_1_cues=3 chosen:_2_cues=4
chosen:_after_colon=-3 chosen:_after_dash=-1 chosen:_after_is=2 chosen:_before_stop=1
chosen:_enter_around=2 chosen:_enter_before,_sentence=2 chosen:_few_words=1
chosen:_figure_before,_far=-1 chosen:_for_before,_sentence=1 chosen:_holds_a_cue=-6
chosen:_last,_after_colon=-3 chosen:_lead_is_glue=2 chosen:_lead_is_key=-11
chosen:_lead_is_password=4 chosen:_led_by_nothing=7 chosen:_led_by_other=-2 chosen:_login_around=1
chosen:_login_before,_sentence=1 chosen:_one_of_several=-2 chosen:_other_before,_far=-1
chosen:_other_before,_sentence=-3 chosen:_other_first_before=-3 chosen:_other_just_before=-4
chosen:_password_around=4 chosen:_password_before,_sentence=7 chosen:_password_just_before=5
chosen:_service_around=2 chosen:_service_before,_sentence=2 chosen:_service_first_before=1
chosen:_service_just_before=1 chosen:_some_words=5 chosen:_value_before,_far=-1
chosen:_wifi_around=1 code=-7 code_base32=12 code_before,_close=1 code_before,_sentence=8
code_capitals=-2 code_digit_groups=-1 code_first_before=1 code_fours=18 code_groups=8
code_key_groups=11 code_offer=-33 code_short_capitals=-43 code_small=12 code:_after_a_name=-1
code:_after_colon=6 code:_after_glued=3 code:_after_hash=3 code:_after_is=-3 code:_after_place=-3
code:_after_slash=-9 code:_after_with=-1 code:_after_word=1 code:_alone,_capitals=1
code:_alone,_digit_groups=-8 code:_alone,_fours=1 code:_alone,_key_groups=1 code:_alone,_offer=-1
code:_alone,_short_capitals=-2 code:_asked_for=-4 code:_before_end=-2 code:_before_glue=-10
code:_before_glued=5 code:_before_word=4 code:_few_words=-5 code:_figure_after,_sentence=4
code:_figure_before,_far=2 code:_figure_before,_sentence=2 code:_foreign=2 code:_key_around=5
code:_key_before,_close=2 code:_key_before,_sentence=7 code:_key_first_before=10
code:_key_just_before=3 code:_last,_after_colon=5 code:_last,_after_glued=-11
code:_last,_after_hash=3 code:_last,_after_is=12 code:_last,_after_place=-3
code:_last,_after_slash=-9 code:_last,_after_start=-7 code:_last,_after_with=-1
code:_last,_after_word=12 code:_lead_is_code=-8 code:_lead_is_enter=3 code:_lead_is_glue=-5
code:_lead_is_password=9 code:_lead_is_pin=-5 code:_lead_is_plain=-17 code:_lead_is_recovery=4
code:_lead_is_wifi=7 code:_led_by_a_secret=-8 code:_led_by_nothing=1 code:_login_after,_sentence=5
code:_login_around=7 code:_login_before,_sentence=4 code:_login_first_after=3 code:_many_words=1
code:_other_after,_sentence=-13 code:_other_before,_sentence=-8 code:_other_first_after=-2
code:_other_just_after=-4 code:_other_just_before=-2 code:_password_before,_sentence=9
code:_password_first_before=9 code:_password_just_before=10 code:_recovery_around=4
code:_recovery_before,_close=9 code:_recovery_before,_sentence=1 code:_recovery_first_before=3
code:_recovery_just_before=3 code:_value_before,_sentence=3 code:_wifi_before,_sentence=1
code:_wifi_first_before=2 code:_wifi_just_before=6 device_after,_far=9 device_before,_close=13
device_before,_far=2 device_before,_sentence=15 device_first_after=3 device_just_after=7
ends_in_a_year=-9 enter_after,_sentence=7 enter_before,_close=2 enter_first_before=4
enter_just_before=7 figure_after,_close=-4 figure_after,_far=-16 figure_before,_close=-7
figure_before,_far=2 figure_before,_sentence=11 figure_first_after=14 figure_first_before=1
figure_just_after=-5 figure_just_before=-5 for_before,_close=4 for_before,_far=1 for_just_before=1
foreign=14 generated=14 generated_punctuation=-5 generated_syllables=9 generated_symbols=11
generated:_1_cues=4 generated:_2_cues=4 generated:_after_dash=-2 generated:_after_is=1
generated:_enter_around=1 generated:_few_words=2 generated:_last,_after_dash=-2
generated:_led_by_a_secret=1 generated:_led_by_nothing=2 generated:_login_around=1
generated:_login_before,_sentence=1 generated:_other_after,_far=-2 generated:_other_first_after=-1
generated:_other_just_after=-1 generated:_program=-2 generated:_service_around=2
generated:_service_before,_sentence=1 generated:_service_first_before=1 generated:_some_words=1
generated:_value_before,_far=-2 hash=1 hash_hex=1 holds_a_cue=-49 in_a_table=2 key_before,_close=1
key_first_before=2 key_just_before=6 last,_after_colon=4 last,_after_comma=-4 last,_after_dash=4
last,_after_glued=-7 last,_after_hash=4 last,_after_is=7 last,_after_place=-31 last,_after_start=14
last,_after_with=5 last,_after_word=4 lead_is_code=-3 lead_is_device=-18 lead_is_enter=7
lead_is_figure=-1 lead_is_glue=-3 lead_is_key=5 lead_is_lock=-13 lead_is_login=1 lead_is_mailbox=-2
lead_is_password=14 lead_is_private=1 lead_is_recovery=17 lead_is_service=-3 lead_is_site=2
lead_is_unit=3 lead_is_value=-7 lead_is_wifi=-29 led_by_name=3 led_by_nothing=6 led_by_other=-2
list_groups=4 list:_1_cues=4 list:_2_cues=1 list:_for_before,_close=2 list:_for_first_before=3
list:_for_just_before=2 list:_led_by_a_secret=3 list:_led_by_other=-2 list:_other_before,_close=-2
list:_other_first_before=-3 list:_other_just_before=-3 list:_recovery_around=1
lock_after,_sentence=18 lock_first_after=2 lock_just_before=22 login_after,_sentence=3
login_before,_close=4 login_just_before=1 long_line=-6 mailbox_after,_close=-3
mailbox_after,_sentence=-1 mailbox_around=-3 mailbox_before,_close=-6 mailbox_before,_far=-1
mailbox_first_after=-6 mailbox_first_before=3 mailbox_just_before=2 name_after,_sentence=-7
name_before,_far=-1 name_before,_sentence=-13 name_first_after=-1 name_just_after=-7 named=-1
named_capital=-7 named_handle=-22 named_joined=15 named_long_small=1 named_mixed=6 named_small=-8
named_two_words=3 named:_after_colon=-3 named:_after_glued=-6 named:_after_place=-2
named:_after_slash=9 named:_after_start=-6 named:_after_word=10 named:_asked_for=-5
named:_before_a_unit=-9 named:_before_end=-2 named:_before_figure=-1 named:_before_glue=-4
named:_before_glued=-9 named:_before_stop=10 named:_before_word=7 named:_device_before,_sentence=9
named:_ends_in_a_year=-8 named:_enter_after,_sentence=16 named:_few_words=5
named:_figure_first_before=-1 named:_for_after,_sentence=2 named:_for_before,_far=2
named:_for_just_before=3 named:_foreign=3 named:_holds_a_cue=-21 named:_in_a_table=6
named:_introduced=-1 named:_key_around=3 named:_key_before,_sentence=6 named:_key_first_before=6
named:_last,_after_comma=-7 named:_last,_after_dash=5 named:_last,_after_glued=4
named:_last,_after_is=-3 named:_last,_after_place=-9 named:_last,_after_slash=8
named:_last,_after_start=2 named:_last,_after_word=-3 named:_lead_is_device=-20
named:_lead_is_enter=-3 named:_lead_is_figure=5 named:_lead_is_glue=-10 named:_lead_is_lock=1
named:_lead_is_login=8 named:_lead_is_password=7 named:_lead_is_service=-5 named:_lead_is_wifi=-14
named:_led_by_a_secret=-2 named:_led_by_nothing=-1 named:_led_by_other=5 named:_lock_after,_close=2
named:_lock_just_before=1 named:_login_after,_sentence=3 named:_login_around=7
named:_login_before,_far=1 named:_login_before,_sentence=6 named:_login_just_before=8
named:_mailbox_before,_sentence=3 named:_many_words=-1 named:_name_after,_close=-3
named:_name_first_after=-1 named:_password_around=2 named:_password_before,_far=1
named:_password_before,_sentence=13 named:_password_first_before=6 named:_service_after,_close=1
named:_service_after,_far=2 named:_service_before,_far=3 named:_service_before,_sentence=3
named:_service_first_after=3 named:_site_after,_sentence=1 named:_site_first_after=1
named:_site_just_after=1 named:_some_words=-5 named:_syntax=-5 named:_value_after,_close=-2
named:_value_after,_far=-1 named:_value_after,_sentence=19 named:_value_before,_close=1
named:_value_before,_sentence=4 named:_value_first_after=7 named:_value_first_before=3
named:_value_just_after=5 named:_value_just_before=6 named:_wifi_after,_sentence=9
named:_wifi_around=8 named:_wifi_before,_sentence=2 named:_wifi_first_after=4 number=-20
number_dial=9 number_digit_pair=-23 number_digits=17 number_keypad=34 number_long_number=27
number_pin=8 number_round=-47 number_three_digits=-7 number_year=-47 number:_after_bracket=2
number:_after_colon=5 number:_after_dash=-9 number:_after_glued=-6 number:_after_hash=-7
number:_after_is=-9 number:_after_place=1 number:_after_slash=5 number:_after_start=3
number:_after_with=10 number:_after_word=-16 number:_asked_for=4 number:_before_end=4
number:_before_glued=-1 number:_before_word=-11 number:_code_around=1 number:_code_before,_close=1
number:_code_before,_sentence=9 number:_code_first_before=10 number:_code_just_before=3
number:_device_after,_close=2 number:_device_after,_far=4 number:_device_before,_close=12
number:_device_before,_far=6 number:_device_before,_sentence=7 number:_device_first_after=8
number:_device_first_before=4 number:_device_just_after=9 number:_enter_before,_close=13
number:_enter_first_after=10 number:_enter_first_before=6 number:_enter_just_after=16
number:_enter_just_before=12 number:_few_words=-2 number:_figure_after,_far=-5
number:_figure_after,_sentence=-5 number:_figure_before,_close=-2 number:_figure_first_after=9
number:_figure_first_before=5 number:_figure_just_after=-3 number:_figure_just_before=-3
number:_foreign=-11 number:_in_a_table=5 number:_introduced=17 number:_key_first_after=1
number:_key_just_before=3 number:_last,_after_colon=3 number:_last,_after_dash=-11
number:_last,_after_glued=-6 number:_last,_after_is=20 number:_last,_after_start=-11
number:_last,_after_with=8 number:_lead_is_code=2 number:_lead_is_device=5 number:_lead_is_enter=5
number:_lead_is_figure=-11 number:_lead_is_key=6 number:_lead_is_lock=-13 number:_lead_is_login=-2
number:_lead_is_password=-12 number:_lead_is_pin=5 number:_lead_is_plain=-12
number:_lead_is_recovery=2 number:_lead_is_service=-9 number:_led_by_a_secret=-1
number:_led_by_nothing=-6 number:_lock_after,_sentence=11 number:_lock_around=9
number:_lock_before,_sentence=14 number:_lock_first_after=5 number:_lock_just_before=4
number:_login_before,_close=2 number:_login_first_before=1 number:_login_just_before=1
number:_long_line=-3 number:_mailbox_after,_close=5 number:_mailbox_around=-3
number:_mailbox_before,_far=-4 number:_mailbox_first_after=2 number:_mailbox_first_before=-1
number:_mailbox_just_after=1 number:_mailbox_just_before=-1 number:_many_words=1
number:_name_after,_sentence=-7 number:_name_before,_sentence=-13 number:_name_first_after=-3
number:_name_just_after=-7 number:_one_of_several=-2 number:_pin_after,_sentence=10
number:_pin_around=6 number:_pin_before,_close=7 number:_pin_before,_sentence=21
number:_pin_first_before=9 number:_private_after,_close=1 number:_private_before,_sentence=5
number:_program=-3 number:_recovery_after,_sentence=10 number:_recovery_before,_far=5
number:_recovery_before,_sentence=5 number:_recovery_first_after=8 number:_reply=4
number:_service_before,_far=2 number:_site_around=-1 number:_some_words=-9 number:_syntax=-3
number:_unit_before,_close=-3 number:_unit_before,_far=-8 number:_value_after,_close=7
number:_value_after,_far=-3 number:_value_after,_sentence=-4 number:_value_before,_close=-7
number:_value_first_after=1 number:_wifi_after,_far=2 number:_wifi_before,_far=2
number:_wifi_before,_sentence=5 one_of_several=-14 other_after,_sentence=-2 other_before,_far=-4
other_before,_sentence=-24 other_first_before=-25 other_just_before=-12 password_before,_far=4
password_before,_sentence=2 password_first_before=17 password_just_before=1 pin_after,_sentence=13
pin_before,_sentence=25 pin_first_before=1 private_after,_close=1 private_before,_sentence=13
private_first_after=3 private_first_before=6 private_just_before=2 random=-2 random_base64=5
random_dashed=7 random_eleven=-46 random_long=22 random_longest=-37 random_medium=15 random_short=14
random:_3_cues=1 random:_after_colon=-5 random:_after_dash=4 random:_after_is=7
random:_after_start=-15 random:_alone,_dashed=3 random:_alone,_eleven=-3 random:_alone,_longest=-3
random:_alone,_medium=2 random:_before_end=2 random:_before_glued=7 random:_before_word=-14
random:_enter_around=3 random:_enter_before,_close=1 random:_enter_before,_sentence=4
random:_enter_first_before=1 random:_enter_just_after=3 random:_few_words=-2
random:_figure_before,_sentence=5 random:_for_after,_sentence=2 random:_for_before,_far=5
random:_foreign=5 random:_in_a_table=-11 random:_introduced=-1 random:_key_around=5
random:_key_before,_sentence=2 random:_key_first_before=2 random:_last,_after_colon=-15
random:_last,_after_dash=4 random:_last,_after_start=8 random:_lead_is_glue=3 random:_lead_is_key=1
random:_lead_is_login=3 random:_lead_is_mailbox=-7 random:_lead_is_password=4
random:_lead_is_service=2 random:_lead_is_value=-3 random:_lead_is_wifi=-10
random:_led_by_a_secret=-5 random:_led_by_name=4 random:_login_around=8
random:_login_before,_close=3 random:_login_before,_sentence=8 random:_login_first_before=4
random:_login_just_before=3 random:_mailbox_after,_close=-2 random:_mailbox_before,_sentence=-6
random:_mailbox_first_after=-1 random:_mailbox_just_after=-1 random:_name_before,_far=-4
random:_other_before,_close=-1 random:_other_before,_far=-3 random:_other_before,_sentence=-22
random:_other_first_after=-1 random:_other_first_before=-1 random:_other_just_after=-2
random:_other_just_before=-8 random:_password_around=1 random:_password_before,_far=3
random:_password_first_after=1 random:_password_first_before=3 random:_password_just_before=1
random:_program=-1 random:_reply=-6 random:_service_before,_sentence=6
random:_service_first_before=4 random:_service_just_before=3 random:_site_after,_sentence=1
random:_site_around=3 random:_site_first_after=1 random:_site_just_after=1 random:_some_words=1
random:_value_after,_sentence=-12 random:_value_before,_close=-2 random:_value_before,_sentence=-1
random:_value_first_after=-1 random:_value_first_before=-2 random:_value_just_after=-2
random:_value_just_before=-2 recovery_after,_sentence=9 recovery_around=1 recovery_before,_far=2
recovery_before,_sentence=21 recovery_first_after=1 recovery_first_before=2 recovery_just_before=1
seed=4 seed_words=4 seed:_1_cues=1 seed:_after_start=1 seed:_before_end=2 seed:_last,_after_start=1
service_after,_far=7 service_before,_far=2 service_before,_sentence=1 service_first_after=12
site_after,_far=-3 site_after,_sentence=10 site_around=7 site_before,_close=-1
site_before,_sentence=10 site_first_after=7 site_just_after=10 some_words=8 syntax=-10
topic_first_before=-2 unit_before,_close=-2 unit_before,_far=-4 value_after,_close=-15
value_after,_far=-14 value_after,_sentence=-15 value_before,_close=-7 value_before,_far=-7
value_before,_sentence=-2 value_first_before=-9 value_just_after=-5 value_just_before=7
wifi_after,_sentence=7 wifi_around=3 wifi_before,_far=6 wifi_before,_sentence=17 words_camel=-15
words_joined=18 words_long_word=-14 words_phrase=11 words:_2_cues=5 words:_after_colon=3
words:_after_dash=7 words:_after_is=-7 words:_after_place=-2 words:_after_start=3
words:_after_word=-5 words:_asked_for=-3 words:_before_end=-3 words:_before_glue=5
words:_before_glued=1 words:_before_stop=-2 words:_enter_before,_sentence=4
words:_enter_first_before=4 words:_few_words=-2 words:_figure_after,_close=-2
words:_figure_after,_far=-4 words:_holds_a_cue=2 words:_introduced=-10 words:_last,_after_colon=9
words:_last,_after_dash=3 words:_last,_after_glued=5 words:_last,_after_is=-27
words:_last,_after_start=2 words:_last,_after_word=-5 words:_lead_is_enter=-3 words:_lead_is_glue=2
words:_lead_is_lock=2 words:_lead_is_login=-7 words:_lead_is_password=-8 words:_lead_is_service=1
words:_lead_is_site=1 words:_led_by_a_secret=1 words:_lock_before,_sentence=2
words:_lock_first_before=2 words:_lock_just_before=2 words:_mailbox_after,_close=-3
words:_mailbox_after,_far=-3 words:_mailbox_around=-1 words:_mailbox_first_after=-3
words:_name_before,_sentence=-4 words:_password_before,_close=1 words:_password_before,_sentence=5
words:_service_around=12 words:_service_before,_sentence=9 words:_service_first_before=1
words:_service_just_before=1 words:_site_before,_sentence=1 words:_site_first_before=1
words:_site_just_before=1 words:_some_words=5 words:_value_after,_close=-3
words:_value_after,_far=-1 words:_value_after,_sentence=-6 words:_value_before,_close=1
words:_value_before,_sentence=-11 words:_value_first_after=-3 words:_value_first_before=-12
words:_value_just_after=-5 words:_wifi_around=4 words:_wifi_before,_sentence=6
words:_wifi_first_before=4 words:_wifi_just_before=4
"""
