"""The words that name a secret, in lower case. In a word, + stands for a space, _ or -."""

import enum
from typing import NamedTuple

from ._patterns import word_set


class Kind(enum.IntEnum):
    """What a label names, which decides what may pass for its value."""

    PASSWORD = enum.auto()  # anything, even a plain word
    KEY = enum.auto()  # anything but prose: "API key"
    SECRET = enum.auto()  # a word with other senses, whose value must look made up: "token"
    RANDOM = enum.auto()  # a word with many senses, whose value must look generated: "key"
    PIN = enum.auto()  # mostly digits
    LOGIN = enum.auto()  # a name, then a password
    CALL = enum.auto()  # a function that takes a password or a key
    HEADER = enum.auto()
    COOKIE = enum.auto()
    SEED = enum.auto()
    CODES = enum.auto()
    PASSWORDS = enum.auto()  # the heading of a list
    SSN = enum.auto()
    IDENTITY = enum.auto()  # a passport, an identity card or a bank account
    ANSWERS = enum.auto()  # the heading of security questions
    QUESTION = enum.auto()  # a usual one of them
    LOCK = enum.auto()  # what a code opens: no label, but a reason to look around


class Label(NamedTuple):
    """`qualifier` is the word before, in lower case: the wifi of "wifi password"."""

    start: int
    end: int
    kind: Kind
    word: str
    qualifier: str


# The calls that take a key or a password as their first, second and third argument.
KEY_CALLS = (
    """fernet( hmac.new( aes.new( aesgcm( secretbox( newcipher( secretkeyspec( hmacshakeyfor(
    hmac256( hmacsha256( securitykey( signedstring( safeserializer( timedserializer( cookieparser(
    bcrypt.hash( hashsync( hashpw( checkpw( pbkdf2( pbkdf2sync( scryptsync( openai( stripe(""",
    """jwt.sign( jwt.verify( jwt.encode( jwt.decode( jwt::encode( createhmac( createcipher(
    createdecipher( cipheriv( decipheriv( aes.encrypt( aes.decrypt( pbkdf2_hmac( hmac.hexdigest(""",
    "hash_hmac( openssl_encrypt( openssl_decrypt(",
)
LABELS = {
    Kind.PASSWORD: """
        password passwd passphrase pass+phrase pass+word passcode motdepasse pwd pw p/w pword passw
        pswd psswd passw0rd passwrd pasword passowrd psk sshpass storepass keypass keymaterial
        requirepass rootpw bindpw dbpass masterauth identified+by snmp-server+community
        security+answer secret+answer memorable+word secret+word safe+word code+word enable+secret
        passwort kennwort paßwort wlan+schlüssel netzwerkschlüssel mot+de+passe mdp phrase+secrète
        contraseña contrasena contrasenya clave+de+acceso clave+wifi clave+del+wifi senha
        palavra+passe parola+d'ordine wachtwoord lösenord lösenordet losenord passord passordet
        adgangskode adgangskoden kodeord kodeordet salasana salasanani hasło haslo heslo jelszó
        jelszo jelszava jelszavam parolă lozinka geslo şifre şifresi şifrem şifreniz sifre sifresi
        parolası kata+sandi kata+laluan mật+khẩu mat+khau slaptažodis пароль пароля паролем парола
        лозинка κωδικός+πρόσβασης συνθηματικό 密码 密碼 口令 パスワード パスフレーズ 合言葉
        暗号化キー 비밀번호 비번 패스워드 암호 पासवर्ड পাসওয়ার্ড รหัสผ่าน كلمة+المرور كلمة+السر
        كلمة+مرور كلمة+سر رمز+عبور گذرواژه סיסמה סיסמא הסיסמה safeword losungswort phrase+de+passe
        frase+de+paso pragma+key
    """,
    Kind.KEY: """
        api+key apikey apitoken apisecret authtoken accesstoken accesskey secretkey
        privatekey privkey clientsecret appsecret appkey authkey
        api+schlüssel lizenzschlüssel produktschlüssel zugriffstoken clé+api clé+d'api clé+secrète
        clé+wifi clé+wpa clé+de+sécurité clave+api clave+de+api clave+secreta chave+api
        chave+de+api chave+da+api chave+secreta chiave+api api+sleutel api+nyckel klucz+api
        api+anahtarı api+ключ ключ+api секретный+ключ ключ+доступа
        密钥 密鑰 秘钥 金鑰 私钥 api+キー シークレット アクセスキー 秘密鍵 api+키 시크릿 비밀+키
    """,
    Kind.SECRET: """
        token secret pass clave parola sandi токен секрет κωδικός 令牌 パス トークン 토큰
    """,
    Kind.RANDOM: "key auth sessionid ключ",
    Kind.PIN: """
        pin p.i.n. security+digits pincode security+number security+no passnumber digits+on+the+back
        lockbox bike+lock puk cvv cvc otp totp geheimzahl geheimnummer türcode zugangscode
        sicherheitscode bestätigungscode code+secret code+confidentiel code+d'accès digicode
        code+de+vérification cryptogramme código+de+acceso código+de+seguridad
        código+de+verificación código+de+acesso código+de+verificação codice+di+accesso
        codice+segreto codice+di+verifica toegangscode pinkod portkod пин код+доступа
        код+подтверждения код+домофона код+от 验证码 驗證碼 安全码 暗証番号 認証コード 確認コード
        인증번호 핀+번호 पिन code código combination combo kartenprüfnummer número+secreto
    """,
    Kind.LOGIN: """
        login logon log+in sign+in u/p l/p credentials credential creds username user wifi wi-fi
        wlan zugangsdaten identifiants credenciales credenciais логин 账号 帳號 ログイン
    """,
    Kind.CALL: " ".join(("connect( connection( mysqli( pdo( sequelize(", *KEY_CALLS)),
    Kind.HEADER: "authorization bearer",
    Kind.COOKIE: "cookie",
    Kind.SEED: """
        seed seedphrase seed+phrase seed+words 12+words 24+words mnemonic mnemonic+phrase
        recovery+phrase recovery+words secret+phrase secret+words backup+phrase
        wallet+phrase wallet+words wallet+backup wiederherstellungsphrase phrase+de+récupération
        frase+semilla frase+de+recuperación frase+de+recuperação сид+фраза мнемоническая+фраза
        助记词 助記詞 シードフレーズ リカバリーフレーズ ニーモニック 시드+문구 복구+문구 니모닉
    """,
    Kind.CODES: """
        codes backup+code recovery+code wiederherstellungscodes codes+de+secours
        codes+de+récupération códigos+de+respaldo códigos+de+recuperación códigos+de+recuperação
        códigos+de+backup codici+di+backup резервные+коды коды+восстановления 备用码 恢复码
        备用验证码 バックアップコード リカバリーコード 백업+코드 복구+코드 wiederherstellungscode
        code+de+secours code+de+récupération código+de+recuperación
    """,
    Kind.PASSWORDS: """
        passwords logins passwörter mots+de+passe contraseñas senhas wachtwoorden пароли
    """,
    Kind.SSN: "ssn ss# social+security",
    Kind.IDENTITY: """
        passport passports reisepass passnummer passeport pasaporte passaporto passaporte paspoort
        paszport паспорт паспорта 护照 パスポート 여권 national+insurance ni+number ni+no nino
        national+id identity+card identity+number id+card social+insurance sin+number tax+id
        tax+file+number tfn utr nhs+number medicare+number driving+licence driver's+license
        drivers+license driver's+licence personalausweis ausweisnummer steuer+id
        steueridentifikationsnummer sozialversicherungsnummer sécurité+sociale carte+d'identité dni
        cpf curp codice+fiscale bsn pesel personnummer aadhaar nric снилс 身份证 マイナンバー
        주민등록번호 sin: nie: ni: iban routing sort+code bsb bank+details bank+account
        account+number account+no to+account acct acc+no a/c kontonummer numéro+de+compte
        número+de+cuenta rekeningnummer 银行账号 口座番号 계좌번호
    """,
    Kind.ANSWERS: """
        security+question security+questions security+answers secret+question secret+questions
        secret+answers security+q security+qs recovery+questions challenge+questions
        recovery+question verification+questions security+words memorable+information
        memorable+info memorable+answers sicherheitsfrage sicherheitsfragen question+secrète
        question+de+sécurité pregunta+de+seguridad preguntas+de+seguridad pregunta+secreta
        pergunta+de+segurança domanda+di+sicurezza секретный+вопрос контрольный+вопрос 密保问题
        秘密の質問
    """,
    Kind.QUESTION: """
        maiden+name first+pet childhood+pet memorable+place memorable+name memorable+date
        childhood+best+friend favourite+teacher favorite+teacher childhood+nickname were+you+born
        your+primary+school your+first+school your+first+car mädchenname nom+de+jeune+fille
        девичья+фамилия
    """,
    Kind.LOCK: """
        alarm door gate garage keypad padlock key+safe keysafe key+box lock+box disarm authenticator
        2fa mfa safe lock locker tresor schloss haustür alarmanlage porte cadenas coffre alarme
        puerta candado alarma caja+fuerte portail cancela garaje keybox intercom arm+with unscharf
        désarmer desarmar
    """,
}
DIGIT_WORDS = word_set("""
    oh zero one two three four five six seven eight nine double triple null eins zwei zwo drei vier
    fünf sechs sieben acht neun zéro un deux trois quatre cinq sept huit neuf cero uno dos tres
    cuatro cinco seis siete ocho nueve
""")
_ONES = "ein zwei drei vier fünf sechs sieben acht neun".split()
_TENS = "zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig".split()
NUMBER_WORDS = word_set("""
    ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty
    forty fifty sixty seventy eighty ninety zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn
    siebzehn achtzehn neunzehn dix onze douze treize quatorze quinze seize vingt vingts trente
    quarante cinquante soixante diez once doce trece catorce quince dieciséis diecisiete dieciocho
    diecinueve veinte veintiuno veintidós veintitrés veinticuatro veinticinco veintiséis veintisiete
    veintiocho veintinueve treinta cuarenta cincuenta sesenta setenta ochenta noventa
""").union(DIGIT_WORDS, _TENS, (f"{one}und{ten}" for one in _ONES for ten in _TENS))
# How a password is spelt out aloud.
SPELLING = word_set("""
    capital uppercase lowercase underscore dash hyphen dot hash exclamation asterisk ampersand
    alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar
    papa quebec romeo sierra tango uniform victor whiskey x-ray yankee zulu groß großes kleines
    unterstrich bindestrich ausrufezeichen raute majuscule minuscule tiret arobase dièse
    d'exclamation mayúscula minúscula guion guión arroba almohadilla exclamación
""")

WIFI = word_set("wifi wi-fi fi wlan wpa wpa2 wpa3 wep wireless network hotspot router")
LOCKS = word_set("""
    door gate alarm garage safe lock lockbox padlock keypad keybox keysafe locker entry entrance
    unlock disarm voicemail building intercom bike suitcase briefcase luggage
""")
# A head word that means little alone, the words before it that make it a label, and its kind then.
QUALIFIED = {
    "key": (
        Kind.KEY,
        word_set("""
            api secret access private priv license licence product activation encryption signing
            master app application auth account shared preshared subscription recovery security
            client consumer admin service deploy hmac jwt aes setup totp 2fa serial
        """),
    ),
    "token": (
        Kind.KEY,
        word_set("api access auth authentication authorization refresh bearer oauth bot secret"),
    ),
    "secret": (
        Kind.KEY,
        word_set("""
            client api app application consumer jwt webhook signing shared session cookie totp otp
            2fa oauth auth token access hmac radius
        """),
    ),
    "pass": (
        Kind.PASSWORD,
        word_set("""
            db database mysql postgres pg redis smtp mail email imap ftp sftp ssh vpn admin
            root user login auth ldap
        """),
    ),
    "code": (
        Kind.PIN,
        LOCKS
        | word_set("""
            access security verification pin secret 2fa mfa otp auth authentication sms login
            activation your sim puk enter
        """),
    ),
    "código": (Kind.PIN, frozenset()),
    "auth": (Kind.KEY, word_set("redis basic http proxy smtp")),
    "combination": (Kind.PIN, LOCKS),
    "combo": (Kind.PIN, LOCKS),
    "codes": (Kind.CODES, word_set("backup recovery 2fa mfa scratch emergency time factor")),
}
# The words before a head word that give it another sense.
DISQUALIFIED = {
    "key": word_set("""
        public pub publishable primary foreign sort cache partition idempotency row object s3 hash
        routing lookup index unique translation message host gpg pgp site socket dedup item
        storage issue project map file group shard luks
    """),
    "token": word_set("""
        page next continuation pagination sync cursor pad eos bos unk mask sep cls cancellation
        unexpected invalid design color publickey key
    """),
    "pass": word_set("""
        boarding bus rail day ski season mountain park first second render shader low high band
        single multi test tests to will must should can game battle compiler
    """),
    "pin": word_set("""
        gpio led output input analog digital data clock reset button sensor relay pwm map rolling
        bowling safety hair version postal area
    """),
    "code": word_set("""
        zip postal post area country promo promotional discount coupon voucher referral booking
        tracking confirmation http error status exit source product tax sort bank colour color
        dress paint fault
    """),
    "passwd": word_set("getent ht g smb slap ldap ch mk k yp vnc sasl"),
    "credential": word_set("set load"),
    "secret": word_set("top s open trade state dirty little"),
    "seed": word_set("random rng"),
}
# After a label, these say that the subject is something about the secret, and not the secret.
TOPICS = word_set("""
    hint hints manager managers policy policies length len size min max minlength maxlength field
    fields file files path dir url uri link page form input box prompt label text placeholder hash
    hashes hashed hashing hasher digest salt algorithm encoder encoding encryption strength
    requirement requirements rule rules reset resets recovery expiry expires expiration expired age
    lifetime ttl timeout type types name names id ids identifier arn ref reference header prefix
    suffix pattern regex re format count counts limit limits usage budget error errors message
    validator validation authentication protection protected generator history attempts version
    endpoint command cmd env var variable provider store storage mode method enabled required
    changes rotation security complexity fingerprint address contract price symbol index column
    class chars characters list sharing score date last cracking spraying callback param parameter
    priority tips santa ingredient updated created layout number numbers mapping assignment
""")
# After a label in a name, these only say which of several it is: DB_PASSWORD_PROD.
STAGES = word_set("code prod production staging stage dev live qa uat")
# These make the name of a function out of a label: get_password.
VERBS = word_set("""
    get change check reset read show hide validate verify forgot ask prompt is has use require
    generate hash update null no
""")
USER_WORDS = (
    "user", "login", "email", "e-mail", "ssid", "network", "account", "benutzer", "usuario",
    "usuário", "konto", "utilisateur", "identifiant", "логин",
)  # fmt: skip
