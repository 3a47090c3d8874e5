"""Words that speak for or against a secret nearby. One with * may be any part of a longer word."""

import functools

from ._label_search import kind_of
from ._ordinary import UNITS
from ._patterns import rule
from ._vocabulary import DIGIT_WORDS, Kind

_CUES = {
    "other": """
        public* order orders ordered booking booked reservation confirmation reference ref tracking
        parcel invoice invoices receipt ticket case claim policy serial s/n sn imei mac vin reg
        plate model part sku isbn asin item product version firmware build release commit commits
        hash checksum sha sha1 sha256 md5 md5sum sha256sum digest fingerprint etag integrity id ids
        uuid guid trace identifier request job transaction txn tx customer member membership
        employee student flight train bus seat suite route postcode zipcode postal street road
        avenue application room fee budget bill charged count nonce kostet coûte cuesta стоит
        hausnummer dialling quoting contract object certificate websocket* ending p.o tel call fax
        ext extension promo coupon voucher discount checkout offer referral error errors status port
        video playlist branch tag image container publishable meeting issue bug pr revision merged
        deployed slug colour color price cost costs quote total amount paid balance page chapter
        course barcode loyalty pnr zip locator shipment delivery courier rma po score warranty
        quoted quotes scored built painting rent much quid spent pay owe sold deposit
        fault failed showing shows erreur fehlercode unit section between platform floor size
        width height weighs colour ral postleitzahl preis miete prix coûté precio costó mileage
        reading odometer frame article address cache record permit patient frequent refund doc
        document zimmer chambre habitación
        przesyłk* revert bestell* buchung* rechnung* sendung* kunden* serien* fehler* commande
        réservation facture colis suivi référence dossier pedido reserva factura referencia rastreio
        seguimiento localizador ordine prenotazione encomenda bestelling zamówieni* sipariş заказ*
        брон* трек* ошибк* индекс 订单* 单号* 编码* 型号* 型番* 注文* 予約* 郵便* 追跡* 주문* 예약*
        운송장* الطلب
    """,
    "name": """
        username user userid handle insta gamertag nickname nick called named name ssid hostname
        host u
        follow add alias channel file folder project benutzer* usuario usuário utilisateur
        identifiant
        llama heißt heisst s'appelle chiama chama heet
    """,
    "password": """
        passw* passcode* passnumber passv* pass pword pws psw p kennwort* contraseñ* contra clave
        şifre* hasł* парол* wachtwoord* lösenord* salasan* jelsz* hesl* parola κωδικ* รหัส* סיסמ*
        khẩu sandi 密码* 密碼* パスワード* 비밀번호* 비번*
    """,
    "code": """
        code codes pins combo code* kod kode* kodu koodi* kód* código codigo codice cod wps
        zahl passcodes kombination* combinaison combinación combinazione combinação digit код*
        码* 碼* 暗証* コード* رمز* الرقم کد קוד* कोड mã digits
    """,
    "key": """
        key keys token secret salt hmac signing api clé clés cle schlüssel* chave chiave llave
        llaves sleutel* nyckel* nøkkel* nøgle* klucz* anahtar* ключ* 钥* 鍵* キー* 열쇠* مفتاح*
    """,
    "lock": """
        alarm* larm* allarme door doors gate gates safe lock d-lock u-lock locks locked padlocked
        chain chained undoes padlock
        lockbox keybox keysafe combination keypad locker pad intercom buzzer entrance disarm arm
        unlock* voicemail beep beeps beeping barrier dial dials wheels latch opener shutter parental
        tür* tresor* schloss* entsperr* tor garage* hoftor maleta valise koffer porte portail
        cadenas coffre* interphone
        immeuble entrer déverrouill* puerta portal portón candado fuerte desbloque* porta portão
        cofre cadeado cancello cassaforte portone lucchetto sblocc* deur* kluis* slot dörr* dør*
        lås* ovi drzwi brama bramy bramę furtk* domofon* dveř* ajtó* kapu* kapı* kilit*
        kasa ușa πόρτ* συναγερμ*
        домофон* двер* сейф* калитк* сигнализаци* подъезд* під'їзд* замок замка ворот* 门锁* 门禁*
        大门* 房门* 开门* 門鎖* 锁* 鎖* 保险* 玄関* 金庫* ロック* 解除* 현관* 도어락* 금고* 잠금*
        باب* قفل* דלת* שער* कुंजी ताला दरवाज़ा cửa khóa pintu kunci ประตู*
    """,
    "wifi": """
        wifi* wi-fi wlan* wireless internet network hotspot router broadband online wpa* wep guest
        вайфа* 无线* 와이파이* ไวไฟ* réseau red rede
    """,
    "login": """
        login logins logon log logs logged sign signin account accounts acct credentials creds
        access auth admin root sudo zugang* anmeld* einloggen konto compte connexion accès cuenta
        acceso conta acesso accesso inlog* giriş* вход* логин* аккаунт* доступ* 账号* 登录*
        ログイン* 로그인* 계정* الدخول
    """,
    "enter": """
        asking boots silence eintippen type needs enter punch tap press put use using try input
        paste need open opens unzip decrypt
        extract protected encrypted connect join asks wants prompted reset changed new old
        temporary initial get let lets eingeben tippen öffnen tape tapez compose fais ouvrir marca
        teclea escribe abrir digita digite inserisci typ wpisz введи* набери* 输入* 入力* 입력*
    """,
    "recovery": """
        recovery recover bypass backup 2fa mfa totp otp two-factor two-step 2-step authenticator qr
        bitlocker filevault encryption luks veracrypt wallet metamask ledger trezor seed licence
        license activation verify verification emergency one-time single-use wiederherstell*
        récupération secours recuperación recuperação respaldo восстановлени* резервн* 恢复* 备用*
    """,
    "private": """
        share forward lose forget private confidential anyone memorise memorize master vault geheim*
    """,
    "service": """
        netflix spotify amazon prime gmail google outlook hotmail yahoo icloud apple facebook reddit
        instagram twitter tiktok snapchat linkedin paypal ebay etsy steam xbox playstation nintendo
        roblox minecraft disney hulu dropbox github microsoft adobe zoom slack discord uber airbnb
        bank banking email emails webmail e-mail inbox mail vpn nas server db database printer site
        website app
    """,
    "device": """
        carte tarjeta cartão carta karte карт*
        entry building box panel lift elevator lobby cabinet shed 番号* 번호* watch kindle laptop pc
        computer imac macbook ipad iphone tablet phone handy tv sim card debit credit visa amex
        mastercard atm mailbox suitcase luggage bike cage cellar
    """,
    "unit": " ".join(UNITS)
    + " kg km miles mb gb people staff steps rows points euros dollars pounds",
}
OF_LABELS = {
    Kind.PASSWORD: "password", Kind.PASSWORDS: "password", Kind.KEY: "key", Kind.PIN: "pin",
    Kind.CODES: "recovery", Kind.SEED: "recovery",
}  # fmt: skip
_LETTERS = rule(r"[^\W_]+")
_WHOLE = {word: cue for cue, words in _CUES.items() for word in words.split()}
_PARTS = {word.strip("*"): cue for word, cue in _WHOLE.items() if "*" in word}
_PART = rule("|".join(sorted(_PARTS, key=len, reverse=True)))


@functools.lru_cache(maxsize=65536)
def cues_in(token: str) -> frozenset[str]:
    """The cues of all that stands between two spaces, with "digit" for the name of one."""
    words = _LETTERS.findall(token)
    return frozenset("digit" if word in DIGIT_WORDS else cue_of(word) for word in words) - {""}


@functools.lru_cache(maxsize=16384)
def cue_of(word: str) -> str:
    """What a word in lower case hints at, if anything."""
    if cue := _WHOLE.get(word):
        return cue
    if (kind := kind_of(word)) in OF_LABELS:
        return OF_LABELS[kind]
    if word.endswith(("'s", "’s")):
        return cue_of(word[:-2])
    if word.endswith("name"):
        return "name"
    part = _PART.search(word)
    return _PARTS[part[0]] if part and not word.startswith(("encod", "decod", "unicod")) else ""
