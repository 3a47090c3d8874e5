"""What each fact adds to a score, in tenths. benchmarks/redaction_fit.py writes this file."""

TENTHS = """
after_glued=-9 after_is=10 after_place=-21 after_slash=3 after_with=13 after_word=-10 after0=a=-3
after0=after=11 after0=by=-3 after0=está=-13 after0=from=-12 after0=gets=21 after0=has=-16
after0=i=9 after0=in=-5 after0=is=-12 after0=lol=-14 after0=now=20 after0=the=17 after0=then=20
after0=there=4 after0=to=-9 after0=until=5 after0=was=-21 after0=we=3 after0=when=10 after0=will=-8
after1=and=-5 after1=as=4 after1=by=8 after1=if=4 after1=is=11 after1=it=22 after1=on=-29
after1=should=3 after1=the=11 after1=to=17 after1=what=7 after1=which=-3 after1=you=4 alone=5
alone,_dashed=7 alone,_digit_groups=-14 among_many=-4 before_a_unit=-10 before_end=16
before_figure=-7 before_stop=4 before_word=-7 before0=as=-30 before0=at=-15 before0=auf=10
before0=be=5 before0=by=5 before0=die=-3 before0=do=17 before0=for=-26 before0=i'm=-29
before0=is=-13 before0=ist=-14 before0=it's=6 before0=me=9 before0=no=12 before0=number=-57
before0=of=6 before0=on=17 before0=set=7 before0=still=3 before0=the=-8 before0=try=-12
before0=use=18 before0=was=-25 before0=with=10 before1=a=-14 before1=did=-3 before1=die=-6
before1=do=8 before1=in=-18 before1=it=4 before1=la=-6 before1=made=4 before1=of=-7 before1=ok=4
before1=on=-13 before1=set=9 before1=such=-5 before1=to=7 before1=tu=8 before1=will=4
before1=with=-14 before1=you'll=8 called_a_password=6 chosen_decorated=24 chosen_small=-34
chosen:_2_cues=7 chosen:_few_words=5 chosen:_in_a_page=-11 chosen:_password_around=8
chosen:_password_before,_sentence=10 chosen:_service_around=7 chosen:_some_words=-6
chosen:_told_by_key=-8 chosen:_told_by_login,_after_colon=-10 code=-6 code_base32=11
code_before,_sentence=7 code_fours=18 code_key_groups=9 code_offer=-39 code_short_capitals=-43
code_small=-5 code:_after_colon=11 code:_after_slash=-4 code:_after_with=-3
code:_alone,_digit_groups=-8 code:_before_end=-3 code:_before_glue=-14 code:_key_first_before=4
code:_last,_after_glued=-4 code:_last,_after_is=14 code:_last,_after_slash=-4
code:_last,_after_start=-9 code:_lead_is_glue=-11 code:_lead_is_pin=-4 code:_lead_is_plain=-15
code:_lead_is_recovery=6 code:_lead_is_wifi=6 code:_login_around=4 code:_login_before,_sentence=3
code:_other_after,_sentence=-7 code:_password_before,_sentence=12 code:_recovery_around=12
code:_recovery_before,_sentence=4 code:_site_after,_sentence=-13 code:_site_around=-12
code:_site_first_after=-4 code:_told_by_code=-6 code:_told_by_enter,_after_start=-21
code:_told_by_key=4 code:_told_by_login=-5 code:_told_by_login,_after_slash=-4
code:_told_by_nothing=3 code:_told_by_nothing,_after_glued=9 code:_told_by_nothing,_after_is=3
code:_told_by_nothing,_after_word=-14 code:_told_by_password,_after_word=15
code:_told_by_pin,_after_is=-10 device_after,_far=5 device_before,_close=12 device_before,_far=3
device_before,_sentence=18 device_first_after=4 enter_after,_sentence=10 enter_first_after=4
enter_first_before=3 figure_before,_close=-4 for_first_before=5 generated_punctuation=-23
generated_syllables=15 generated_symbols=4 generated:_1_cues=3 generated:_2_cues=10
generated:_before_end=5 generated:_few_words=4 generated:_for_first_before=4
generated:_lead_is_plain=-5 generated:_other_before,_far=-8 generated:_service_around=6
holds_a_cue=-39 in_a_page=-8 introduced=5 key_before,_sentence=11 last,_after_glued=-10
last,_after_place=-22 last,_after_start=15 last,_after_word=9 lead_is_code=-7 lead_is_device=-9
lead_is_key=8 lead_is_login=17 lead_is_password=7 lead_is_recovery=4 lead_is_topic=-6
lead_is_wifi=-19 list:_1_cues=10 list:_for_first_before=5 lock_after,_sentence=11 lock_around=6
mailbox_before,_close=-5 named_capital=-7 named_coined=7 named_handle=-30 named_joined=4
named_long_small=12 named_two_words=3 named:_after_place=-13 named:_after_slash=18
named:_after_start=-9 named:_before_a_unit=-5 named:_before_end=-7 named:_before_stop=6
named:_ends_in_a_year=-13 named:_enter_before,_close=4 named:_few_words=4
named:_figure_first_before=5 named:_for_after,_sentence=4 named:_holds_a_cue=-34
named:_last,_after_colon=-4 named:_last,_after_dash=8 named:_last,_after_place=-12
named:_last,_after_slash=8 named:_lead_is_device=-5 named:_lead_is_enter=-6 named:_lead_is_figure=9
named:_lead_is_glue=-3 named:_lead_is_service=-5 named:_login_after,_sentence=4
named:_login_around=10 named:_login_first_before=4 named:_mailbox_first_before=3
named:_many_words=-5 named:_name_before,_sentence=-3 named:_other_after,_sentence=-4
named:_password_after,_sentence=9 named:_password_around=8 named:_password_before,_sentence=11
named:_service_before,_close=4 named:_service_first_after=4 named:_site_after,_sentence=13
named:_site_first_after=13 named:_told_by_device,_after_colon=5
named:_told_by_device,_after_word=-11 named:_told_by_login=-7 named:_told_by_login,_after_with=-5
named:_told_by_name,_after_colon=-10 named:_told_by_name,_after_is=-5
named:_told_by_nothing,_after_word=10 named:_told_by_password,_after_comma=-3
named:_told_by_password,_after_is=3 named:_told_by_service,_after_comma=-12
named:_told_by_service,_after_dash=6 named:_told_by_service,_after_is=-8
named:_told_by_wifi,_after_with=-4 named:_topic_after,_sentence=-14 named:_topic_first_after=-7
named:_value_after,_close=-5 named:_value_after,_sentence=3 named:_value_first_after=6
named:_wifi_around=8 number=-15 number_dial=5 number_digit_pair=-43 number_digits=5 number_keypad=25
number_long_number=28 number_round=-57 number_spoken=17 number_three_digits=-50 number_year=-81
number:_after_hash=10 number:_after_start=16 number:_after_with=10 number:_after_word=-5
number:_before_word=-13 number:_code_around=8 number:_code_before,_sentence=7
number:_device_after,_close=5 number:_device_before,_sentence=13 number:_enter_first_after=9
number:_enter_first_before=9 number:_few_words=-3 number:_figure_after,_close=-3
number:_figure_after,_far=-5 number:_figure_after,_sentence=-4 number:_figure_first_before=-4
number:_introduced=8 number:_last,_after_colon=11 number:_last,_after_dash=-11
number:_last,_after_start=-5 number:_lead_is_glue=12 number:_lead_is_key=15 number:_lead_is_login=-5
number:_lead_is_password=-11 number:_lead_is_pin=11 number:_lead_is_topic=-4
number:_lock_after,_far=3 number:_lock_before,_sentence=15 number:_mailbox_around=-11
number:_mailbox_first_before=-10 number:_name_after,_sentence=-7 number:_name_before,_sentence=-17
number:_other_before,_close=-3 number:_other_before,_far=-4 number:_pin_after,_sentence=22
number:_pin_before,_sentence=27 number:_private_before,_sentence=4 number:_program=-4
number:_recovery_after,_sentence=13 number:_told_by_code,_after_is=8
number:_told_by_device,_after_comma=4 number:_told_by_device,_after_is=-9
number:_told_by_device,_after_place=-9 number:_told_by_enter=6 number:_told_by_enter,_after_dash=-7
number:_told_by_key=-15 number:_told_by_key,_after_comma=-3 number:_told_by_key,_after_word=-3
number:_told_by_lock,_after_dash=12 number:_told_by_lock,_after_glued=-10
number:_told_by_lock,_after_place=-3 number:_told_by_lock,_after_slash=-14
number:_told_by_lock,_after_word=6 number:_told_by_login,_after_word=-5 number:_told_by_mailbox=-11
number:_told_by_nothing,_after_is=-12 number:_told_by_nothing,_after_slash=8
number:_told_by_password=-7 number:_told_by_pin=11 number:_told_by_recovery,_after_word=-10
number:_told_by_service=-11 number:_told_by_topic,_after_colon=-4 number:_unit_before,_far=-4
number:_value_after,_far=-4 number:_value_before,_close=-3 number:_value_before,_far=-6
number:_wifi_before,_sentence=13 one_of_several=-5 other_after,_sentence=-4 other_before,_far=-4
other_before,_sentence=-25 other_first_before=-24 password_after,_sentence=8
password_before,_sentence=3 password_first_before=13 pin_after,_sentence=20 pin_before,_sentence=15
private_around=5 private_before,_sentence=15 random_eleven=-44 random_long=22 random_longest=-35
random_medium=15 random_short=11 random:_after_start=-11 random:_alone,_dashed=4
random:_before_word=-10 random:_figure_before,_sentence=3 random:_introduced=-3
random:_last,_after_colon=-15 random:_lead_is_glue=3 random:_lead_is_wifi=-10 random:_login_around=8
random:_login_before,_sentence=7 random:_other_before,_sentence=-23 random:_some_words=3
random:_told_by_enter,_after_word=-5 random:_told_by_mailbox,_after_glued=-12
random:_told_by_nothing,_after_colon=24 random:_told_by_other,_after_start=-4
random:_told_by_wifi=-12 random:_value_after,_close=-4 random:_value_after,_sentence=-8
recovery_before,_sentence=8 seed=4 seed_words=4 service_before,_sentence=7 service_first_after=4
site_after,_far=-18 site_after,_sentence=6 site_before,_far=-11 site_before,_sentence=8
site_first_after=12 syntax=-5 told_by_code,_after_is=4 told_by_code,_after_place=3
told_by_device,_after_place=-15 told_by_device,_after_word=-12 told_by_enter,_after_dash=-12
told_by_enter,_after_glued=-16 told_by_enter,_after_place=22 told_by_enter,_after_start=-7
told_by_key,_after_colon=-3 told_by_key,_after_glued=10 told_by_key,_after_word=-8
told_by_lock,_after_colon=7 told_by_lock,_after_glued=-16 told_by_lock,_after_place=-7
told_by_lock,_after_slash=-16 told_by_login=-8 told_by_login,_after_hash=4
told_by_login,_after_with=-8 told_by_login,_after_word=-8 told_by_mailbox,_after_glued=-5
told_by_name,_after_colon=-22 told_by_name,_after_glued=3 told_by_name,_after_is=-5
told_by_nothing,_after_colon=7 told_by_nothing,_after_glued=11 told_by_nothing,_after_slash=17
told_by_nothing,_after_start=-6 told_by_other,_after_hash=-17 told_by_other,_after_start=-8
told_by_password,_after_colon=14 told_by_password,_after_comma=-6 told_by_password,_after_is=31
told_by_password,_after_start=-11 told_by_password,_after_word=4 told_by_pin,_after_is=-8
told_by_private=6 told_by_recovery,_after_colon=19 told_by_service,_after_comma=-7
told_by_service,_after_dash=3 told_by_service,_after_word=9 told_by_topic,_after_colon=-6
told_by_wifi,_after_word=10 topic_after,_sentence=-19 unit_after,_sentence=-4 unit_first_before=-4
value_after,_close=-9 value_after,_sentence=-10 value_before,_close=-7 value_before,_far=-4
value_first_before=-3 wifi_before,_sentence=8 words_camel=-13 words:_2_cues=13 words:_after_word=-8
words:_name_first_before=-5 words:_some_words=-5 words:_told_by_nothing=-8
"""
