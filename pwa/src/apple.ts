/** Only Apple's browsers have `standalone`. It is true in an installed app. */
export const appleStandalone = (navigator as { standalone?: boolean }).standalone;
